package checkpoint

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"transom/backend/workspace"
)

// role is what a journal is kept for, and the extension of its file.
type role string

const (
	commandRole role = "command"
	jobRole     role = "job"
	fileRole    role = "file"
	// endedRole is for a command or job whose journal is complete, and waits for CatchUp.
	endedRole role = "ended"
)

// longAgo is the birth of something that is known to be older than any call.
const longAgo = 1

// journal is a file that exists while a call or job runs. Whoever scans or writes meanwhile, in any process, appends what
// they saw or did. Its owner holds a lock beside it, so a journal without one was cut short.
type journal struct {
	stem, session string
	role          role
	lock          *flock.Flock // nil in all but the owner's
	callID        string
}

// record is a line of a journal.
type record struct {
	// The first record has the call, and Began once the files were known as they stood before it.
	CallID string `json:",omitempty"`
	Began  int64  `json:",omitempty"`
	// Changes and Uncovered are what a scan found. Shared says that another session was at work too.
	Changes   []sighting `json:",omitempty"`
	Uncovered []sighting `json:",omitempty"`
	Shared    bool       `json:",omitempty"`
	// Writing is what the user or a file tool is about to write, and Written what they wrote. Anything stands for all paths.
	Writing  []sighting `json:",omitempty"`
	Written  []sighting `json:",omitempty"`
	Anything bool       `json:",omitempty"`
}

// sighting is what a record knows of a path.
type sighting struct {
	Path   []byte
	Before State `json:",omitzero"`
	After  State `json:",omitzero"`
	// Unseen says that Before is not known.
	Unseen bool   `json:",omitempty"`
	Born   int64  `json:",omitempty"`
	Reason reason `json:",omitempty"`
}

// journals is the folder that has a project's journals.
type journals string

func (dir journals) open(session, callID string, as role) (*journal, error) {
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return nil, err
	}
	key := shortHash(session)
	j := &journal{stem: filepath.Join(string(dir), fmt.Sprintf("%016x%s-%s", time.Now().UnixNano(), rand.Text()[:6], key)), session: key, role: as, callID: callID}
	j.lock = flock.New(j.stem + ".lock")
	err := j.lock.Lock()
	if err == nil {
		err = os.WriteFile(j.file(), nil, 0o600)
	}
	if err != nil {
		j.discard()
		return nil, err
	}
	return j, nil
}

// list returns the journals, oldest first.
func (dir journals) list() (all []*journal, err error) {
	files, err := os.ReadDir(string(dir))
	if workspace.IsMissing(err) {
		return nil, nil
	}
	for _, file := range files {
		stem, extension, _ := strings.Cut(file.Name(), ".")
		if _, session, ok := strings.Cut(stem, "-"); ok && extension != "lock" {
			all = append(all, &journal{stem: filepath.Join(string(dir), stem), session: session, role: role(extension)})
		}
	}
	return all, err
}

// listening returns the journals of commands and jobs.
func (dir journals) listening() (found []*journal, err error) {
	all, err := dir.list()
	for _, j := range all {
		if j.role == commandRole || j.role == jobRole {
			found = append(found, j)
		}
	}
	return found, err
}

// tell appends to each of the journals that still exists.
func tell(all []*journal, news record) error {
	if len(all) == 0 {
		return nil
	}
	line, err := json.Marshal(news)
	line = append([]byte{'\n'}, line...) // parts it from a line that a crash cut short
	for _, j := range all {
		if failure := appendTo(j.file(), 0, line); !workspace.IsMissing(failure) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (j *journal) file() string { return j.stem + "." + string(j.role) }

func (j *journal) append(news record) error { return tell([]*journal{j}, news) }

func (j *journal) records() (records []record, err error) {
	data, err := os.ReadFile(j.file())
	for line := range bytes.Lines(data) {
		if next := (record{}); json.Unmarshal(line, &next) == nil {
			records = append(records, next)
		}
	}
	return records, err
}

func (j *journal) abandoned() bool {
	probe := flock.New(j.stem+".lock", flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return free || workspace.IsMissing(err)
}

// abandon leaves the journal to CatchUp.
func (j *journal) abandon() {
	if j.lock != nil {
		_ = j.lock.Close()
	}
	_ = os.Remove(j.stem + ".lock")
}

// seal keeps later scans out. If it fails, the next scan finds the journal abandoned and tries again.
func (j *journal) seal() {
	_ = os.Rename(j.file(), j.stem+"."+string(endedRole))
	j.abandon()
}

func (j *journal) discard() {
	_ = os.Remove(j.file())
	j.abandon()
}
