package store

import (
	"bytes"
	"database/sql"
	"fmt"
	"slices"
	"time"
)

// RequestWriter stores the bodies of one session's requests. It remembers the
// last one, so a request costs only what is new in it.
type RequestWriter struct {
	store    *Store
	segments [][]byte
	links    []int64
}

// NewRequestWriter returns a writer that is not safe for concurrent use.
func (s *Store) NewRequestWriter() *RequestWriter { return &RequestWriter{store: s} }

// Write stores a body and returns the id that RequestBody takes. The segments must not change afterwards.
func (w *RequestWriter) Write(segments [][]byte) (int64, error) {
	shared := 0
	for shared < min(len(segments), len(w.segments)) && bytes.Equal(segments[shared], w.segments[shared]) {
		shared++
	}
	links := slices.Clone(w.links[:shared])
	var last int64
	if shared > 0 {
		last = links[shared-1]
	}
	err := w.store.transact(func(tx *sql.Tx) (err error) {
		for _, segment := range segments[shared:] {
			if last, err = putLink(tx, last, segment); err != nil {
				return err
			}
			links = append(links, last)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	w.segments, w.links = slices.Clone(segments), links
	return last, nil
}

func putLink(tx *sql.Tx, previous int64, segment []byte) (id int64, err error) {
	hash, err := insertBlob(tx, segment)
	if err != nil {
		return 0, err
	}
	err = tx.QueryRow(`INSERT INTO request_links (previous, blob, stored) VALUES (?1, ?2, ?3)
		ON CONFLICT DO UPDATE SET stored = ?3 RETURNING id`, previous, hash, time.Now().UnixMilli()).Scan(&id)
	return id, err
}

// RequestBody returns a request exactly as it was sent.
func (s *Store) RequestBody(id int64) ([]byte, error) {
	segments, err := collect(s.db, func(rows *sql.Rows) ([]byte, error) {
		var data sql.RawBytes
		if err := rows.Scan(&data); err != nil {
			return nil, err
		}
		return decompressor().DecodeAll(data, nil)
	}, `WITH RECURSIVE chain (id, previous, blob) AS (
			SELECT id, previous, blob FROM request_links WHERE id = ?
			UNION ALL
			SELECT link.id, link.previous, link.blob FROM request_links AS link JOIN chain ON link.id = chain.previous
		)
		SELECT data FROM chain JOIN blobs ON hash = blob ORDER BY chain.id`, id)
	if err == nil && len(segments) == 0 {
		err = fmt.Errorf("request body %d is missing from the database", id)
	}
	return bytes.Join(segments, nil), err
}
