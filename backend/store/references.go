package store

import (
	"database/sql"
	"errors"
	"regexp"
	"sync"
)

// The kinds of thing that outlive the events which name them.
const (
	kindBlob     = "blob"
	kindManifest = "manifest" // a blob that names others
	kindBody     = "body"     // the last link of a request
	kindSpill    = "spill"    // a path in the home folder
	kindSession  = "session"
)

// A quote inside a JSON string has a backslash before it, so no text can pass for one of these fields.
var (
	blobField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(blob|before|hunkList|manifest)":"([0-9a-f]{64})"`) })
	// SpillName finds a saved result in its preview. What comes before it is the home, which may have moved since.
	SpillName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/results/[0-9a-f]{12}/[0-9a-f]{16}\.txt`) })
)

type reference struct{ kind, name string }

type references map[reference]bool

// read adds what the events that meet a condition name, and what their manifests do.
func (r references) read(db querier, condition string, args ...any) error {
	var manifests []string
	_, err := collect(db, func(rows *sql.Rows) (none struct{}, err error) {
		var body sql.NullString
		var data sql.RawBytes
		if err = rows.Scan(&body, &data); body.Valid {
			r[reference{kindBody, body.String}] = true
		}
		manifests = append(manifests, r.addBlobs(data)...)
		for _, name := range SpillName().FindAll(data, -1) {
			r[reference{kindSpill, string(name)}] = true
		}
		return none, err
	}, `SELECT iif(type = 'request_sent', data ->> 'body', NULL), data FROM events WHERE `+condition+`
		AND (type IN ('request_sent', 'edit_started', 'files_changed', 'rewound', 'changes_reviewed') OR instr(data, '"blob":"') OR instr(data, '/results/'))`, args...)
	if err != nil {
		return err
	}
	for _, hash := range manifests {
		manifest, err := blob(db, hash)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		r.addBlobs(manifest)
	}
	return nil
}

// addBlobs adds the blobs that some JSON names, and returns the manifests among them.
func (r references) addBlobs(data []byte) (manifests []string) {
	for _, match := range blobField().FindAllSubmatch(data, -1) {
		if r[reference{kindBlob, string(match[2])}] = true; string(match[1]) == kindManifest {
			manifests = append(manifests, string(match[2]))
		}
	}
	return manifests
}
