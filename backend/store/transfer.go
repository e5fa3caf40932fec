package store

import (
	"database/sql"
	"time"

	"transom/backend/event"
	"transom/backend/secret"
)

// importedFrom is the kind of shelf on which an imported session keeps the fingerprint of its source.
const importedFrom = "import"

// RequestSegment returns a link of a request's chain: the link before it, or 0, and its bytes.
func (s *Store) RequestSegment(id int64) (previous int64, segment []byte, err error) {
	var hash string
	if err := s.db.QueryRow(`SELECT previous, blob FROM request_links WHERE id = ?`, id).Scan(&previous, &hash); err != nil {
		return 0, nil, err
	}
	segment, err = s.Blob(hash)
	return previous, segment, err
}

// ImportedAs returns the project's session that came from a source with this fingerprint, or "".
func (s *Store) ImportedAs(dir, fingerprint string) (string, error) {
	return importedAs(s.db, dir, fingerprint)
}

func importedAs(db querier, dir, fingerprint string) (id string, err error) {
	err = db.QueryRow(`SELECT coalesce(max(id), '') FROM preferences JOIN sessions ON id = owner WHERE kind = ? AND key = ? AND project = ? AND NOT trashed AND NOT purged`,
		importedFrom, fingerprint, dir).Scan(&id)
	return id, err
}

// Intake writes a session that was made elsewhere.
type Intake struct {
	tx      *sql.Tx
	id, dir string
	head    int64
}

// Import stores what fill writes as a new session, all or none. Until it returns, fill must not use the store.
func (s *Store) Import(id, dir, title string, created time.Time, fill func(*Intake) error) error {
	return s.transact(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT INTO sessions (id, dir, project, title, created) VALUES (?1, ?2, ?2, ?3, ?4)`, id, dir, title, created.UnixMilli()); err != nil {
			return err
		}
		if err := fill(&Intake{tx: tx, id: id, dir: dir}); err != nil {
			return err
		}
		// Its events may be old, so the import counts as use, or it could expire at once.
		_, err := tx.Exec(`UPDATE sessions SET touched = ? WHERE id = ?`, time.Now().UnixMilli(), id)
		return err
	})
}

// ID is the session's id.
func (in *Intake) ID() string { return in.id }

// Child adds a sub-agent of this session to the import.
func (in *Intake) Child(id, title string, created time.Time) (*Intake, error) {
	at, err := placeUnder(in.tx, in.id)
	if err == nil {
		_, err = in.tx.Exec(`INSERT INTO sessions (id, dir, title, created, project, spawner, root) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			id, in.dir, title, created.UnixMilli(), at.project, at.spawner, at.root)
	}
	return &Intake{tx: in.tx, id: id, dir: in.dir}, err
}

// PutBlob is Store.PutBlob.
func (in *Intake) PutBlob(content []byte) (string, error) { return putBlob(in.tx, content) }

// Blob is Store.Blob.
func (in *Intake) Blob(hash string) ([]byte, error) { return blob(in.tx, hash) }

// PutSegment adds a link to a request's chain.
func (in *Intake) PutSegment(previous int64, segment []byte) (int64, error) {
	return putLink(in.tx, previous, segment)
}

// Append stores the next event with the time at which it happened, and with no known key in it.
func (in *Intake) Append(at time.Time, payload event.Payload) (int64, error) {
	data, err := encodePayload(secret.ScrubPayload(payload))
	if err != nil {
		return 0, err
	}
	err = in.tx.QueryRow(`INSERT INTO events (session, parent, time, type, data) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		in.id, in.head, at.UnixMilli(), payload.Type(), data).Scan(&in.head)
	return in.head, err
}

// Mark notes the source's fingerprint, and returns the session that has it already, if any.
func (in *Intake) Mark(fingerprint string) (earlier string, err error) {
	if earlier, err = importedAs(in.tx, in.dir, fingerprint); err == nil {
		_, err = in.tx.Exec(`INSERT INTO preferences (kind, owner, key, value) VALUES (?, ?, ?, '')`, importedFrom, in.id, fingerprint)
	}
	return earlier, err
}
