package store

import (
	"database/sql"
	"maps"
	"slices"

	"transom/backend/event"
	"transom/backend/secret"
)

type link struct {
	previous int64
	blob     string
}

// rewritten is a link's counterpart without the secret, and how many bytes longer its whole chain is.
type rewritten struct {
	id     int64
	growth int
}

// chains rewrites request bodies. Other sessions may share a link, so none is changed: a new chain branches off.
type chains struct {
	tx      *sql.Tx
	matcher *secret.Matcher
	links   map[int64]link
	done    map[int64]rewritten
}

func loadChains(tx *sql.Tx, matcher *secret.Matcher) (*chains, error) {
	c := &chains{tx: tx, matcher: matcher, links: map[int64]link{}, done: map[int64]rewritten{0: {}}}
	_, err := collect(tx, func(rows *sql.Rows) (id int64, err error) {
		var l link
		err = rows.Scan(&id, &l.previous, &l.blob)
		c.links[id] = l
		return id, err
	}, `SELECT id, previous, blob FROM request_links`)
	return c, err
}

func (c *chains) redact(id int64) (rewritten, error) {
	if result, done := c.done[id]; done {
		return result, nil
	}
	old, exists := c.links[id]
	if !exists {
		return rewritten{id: id}, nil // a body that is lost holds no secret
	}
	before, err := c.redact(old.previous)
	if err != nil {
		return before, err
	}
	segment, err := blob(c.tx, old.blob)
	if err != nil {
		return before, err
	}
	replaced, count := c.matcher.JSON(string(segment))
	result := rewritten{id: id, growth: before.growth + len(replaced) - len(segment)}
	if count > 0 || before.id != old.previous {
		result.id, err = putLink(c.tx, before.id, []byte(replaced))
	}
	c.done[id] = result
	return result, err
}

// dropOrphans deletes the links from a secret on that no request uses, their blobs, and the given ones. It leaves other
// unused links alone, since a run stores a body a moment before the event that names it.
func (c *chains) dropOrphans(blobs []string) error {
	used, err := c.used()
	if err != nil {
		return err
	}
	dropped := map[int64]bool{}
	for _, id := range slices.Sorted(maps.Keys(c.links)) { // a link is younger than the one before it
		if used[id] {
			continue
		}
		segment, err := blob(c.tx, c.links[id].blob)
		if err != nil {
			return err
		}
		_, count := c.matcher.JSON(string(segment))
		if dropped[id] = count > 0 || dropped[c.links[id].previous]; !dropped[id] {
			continue
		}
		if _, err := c.tx.Exec(`DELETE FROM request_links WHERE id = ?`, id); err != nil {
			return err
		}
		// The blobs of the others are in the new chains, or may be a checkpoint's too.
		if count > 0 {
			blobs = append(blobs, c.links[id].blob)
		}
	}
	for _, hash := range slices.Compact(slices.Sorted(slices.Values(blobs))) {
		if _, err := c.tx.Exec(`DELETE FROM blobs WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM request_links WHERE blob = ?1)`, hash); err != nil {
			return err
		}
	}
	return nil
}

// used finds the old links that some request of any session has in its chain.
func (c *chains) used() (map[int64]bool, error) {
	ends, err := collect(c.tx, func(rows *sql.Rows) (id int64, err error) {
		err = rows.Scan(&id)
		return id, err
	}, `SELECT data ->> 'body' FROM events WHERE type = ?`, event.RequestSent{}.Type())
	// A new chain begins with old links, and may end in one that an earlier rewrite left.
	for _, result := range c.done {
		ends = append(ends, result.id)
	}
	used := map[int64]bool{0: true}
	for _, id := range ends {
		for ; !used[id]; id = c.links[id].previous {
			used[id] = true
		}
	}
	return used, err
}
