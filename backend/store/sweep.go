package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// sweepGrace is how long something that was stored outside any session's lock, such as a pasted image, may wait for its event.
	sweepGrace = time.Hour
	// markBatch is how many events are read before others get a turn at the database.
	markBatch = 2000
	// draftDigits is how much of a hash a draft has, at the least, to name an image.
	draftDigits = 8
)

var lastSweep = Shelf{Kind: "last sweep"}

// SweepIsDue reports whether a sweep left something a while ago.
func (s *Store) SweepIsDue() (due bool) {
	_ = s.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM leftovers) AND NOT EXISTS (SELECT 1 FROM preferences WHERE kind = ? AND value + 0 > ?)`,
		lastSweep.Kind, time.Now().Add(-sweepGrace).UnixMilli()).Scan(&due) // it is asked again and again
	return due
}

// sweep frees leftovers. What was stored from cutoff on may be about to be named, and stays until a later sweep.
type sweep struct {
	home      string
	leftovers references
	cutoff    int64
	used      references
	drafts    string
}

// Sweep frees what only deleted events named, and gives the space back. Pending returns JSON
// whose "blob" fields name blobs that no event does yet. It does nothing if nothing was deleted.
func (s *Store) Sweep(ctx context.Context, pending func() ([]byte, error)) error {
	w := sweep{home: s.home, leftovers: references{}, used: references{}}
	lastUse := time.Now().Add(-sweepGrace).UnixMilli()
	_, err := collect(s.db, func(rows *sql.Rows) (thing reference, err error) {
		var used int64
		err = rows.Scan(&thing.kind, &thing.name, &used)
		w.leftovers[thing], lastUse = true, max(lastUse, used)
		return thing, err
	}, `SELECT kind, name, used FROM leftovers`)
	if err != nil || len(w.leftovers) == 0 {
		return err
	}
	if err := s.SetPreference(lastSweep, "", strconv.FormatInt(time.Now().UnixMilli(), 10)); err != nil {
		return err
	}
	began, err := s.workBegan()
	if err != nil {
		return err
	}
	w.cutoff = min(began, lastUse+1)
	if err := w.mark(ctx, s.db, pending); err != nil {
		return err
	}
	if err := s.transactWiping(func(tx *sql.Tx) error { return w.free(tx, lastUse) }); err != nil {
		return err
	}
	return s.shrink(ctx)
}

// mark reads what is pending before the events, so a name that moves from there to an event is seen in one of them.
func (w *sweep) mark(ctx context.Context, db querier, pending func() ([]byte, error)) error {
	names, err := pending()
	if err != nil {
		return err
	}
	w.used.addBlobs(names)
	if err := db.QueryRow(`SELECT coalesce(group_concat(value), '') FROM preferences WHERE kind = ?`, WindowState).Scan(&w.drafts); err != nil {
		return err
	}
	for after := int64(0); ctx.Err() == nil; {
		var last sql.NullInt64
		if err := db.QueryRow(`SELECT max(id) FROM (SELECT id FROM events WHERE id > ? ORDER BY id LIMIT ?)`, after, markBatch).Scan(&last); err != nil || !last.Valid {
			return err
		}
		if err := w.used.read(db, `id > ? AND id <= ?`, after, last.Int64); err != nil {
			return err
		}
		after = last.Int64
	}
	return ctx.Err()
}

func (w *sweep) free(tx *sql.Tx, lastUse int64) error {
	spared, err := w.freeLinks(tx, lastUse)
	if err != nil {
		return err
	}
	merge := false
	for thing := range w.leftovers {
		settled := true
		switch {
		case w.used[thing]:
		case thing.kind == kindSession:
			merge = true
		case thing.kind == kindBody:
			settled = !spared[thing.name]
		case thing.kind == kindSpill:
			settled = w.freeSpill(filepath.Join(w.home, thing.name))
		default:
			settled, err = w.freeBlob(tx, thing.name)
		}
		if settled && err == nil {
			_, err = tx.Exec(`DELETE FROM leftovers WHERE kind = ? AND name = ?`, thing.kind, thing.name)
		}
		if err != nil {
			return err
		}
	}
	if merge {
		return mergeIndex(tx)
	}
	return nil
}

// freeLinks deletes the links that no request uses, and makes leftovers of their blobs. It returns the ids of those that must wait.
func (w *sweep) freeLinks(tx *sql.Tx, lastUse int64) (spared map[string]bool, err error) {
	type row struct {
		link
		stored int64
	}
	links := map[int64]row{}
	if _, err = collect(tx, func(rows *sql.Rows) (id int64, err error) {
		var l row
		err = rows.Scan(&id, &l.previous, &l.blob, &l.stored)
		links[id] = l
		return id, err
	}, `SELECT id, previous, blob, stored FROM request_links`); err != nil {
		return nil, err
	}
	spared = map[string]bool{}
	used, awaited := map[int64]bool{}, map[int64]bool{}
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(links))) { // a link is younger than the one before it
		l, name := links[id], strconv.FormatInt(id, 10)
		switch {
		case used[id] || w.used[reference{kindBody, name}]:
			used[l.previous] = true
		case awaited[id] || l.stored >= w.cutoff:
			awaited[l.previous], spared[name] = true, true
		default:
			content := reference{kindBlob, l.blob}
			w.leftovers[content] = true
			if _, err = tx.Exec(`DELETE FROM request_links WHERE id = ?`, id); err == nil {
				err = leave(tx, content, lastUse)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return spared, nil
}

func (w *sweep) freeBlob(tx *sql.Tx, hash string) (settled bool, err error) {
	var linked, fresh bool
	err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM request_links WHERE blob = ?1), EXISTS (SELECT 1 FROM stored_blobs WHERE hash = ?1 AND stored >= ?2)`,
		hash, w.cutoff).Scan(&linked, &fresh)
	if err != nil || linked || fresh || strings.Contains(w.drafts, hash[:draftDigits]) {
		return linked, err
	}
	if _, err = tx.Exec(`DELETE FROM blobs WHERE hash = ?`, hash); err == nil {
		_, err = tx.Exec(`DELETE FROM stored_blobs WHERE hash = ?`, hash)
	}
	return true, err
}

func (w *sweep) freeSpill(file string) (settled bool) {
	info, err := os.Stat(file)
	if err == nil && info.ModTime().UnixMilli() >= w.cutoff {
		return false
	}
	if err == nil {
		err = os.Remove(file)
	}
	return err == nil || errors.Is(err, os.ErrNotExist)
}

// shrink hands free pages back to the system. Only the first time does that take a copy of the database.
func (s *Store) shrink(ctx context.Context) error {
	const incremental = 2
	var mode int
	err := s.db.QueryRow(`PRAGMA auto_vacuum`).Scan(&mode)
	switch {
	case err != nil:
	case mode == incremental:
		// It frees a page for each row that is read.
		_, err = collect(s.db, func(*sql.Rows) (struct{}, error) { return struct{}{}, ctx.Err() }, `PRAGMA incremental_vacuum`)
	default:
		_, err = s.db.ExecContext(ctx, `PRAGMA auto_vacuum = INCREMENTAL; VACUUM`)
	}
	if err == nil {
		_, err = s.db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return err
}
