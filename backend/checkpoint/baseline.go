package checkpoint

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The name has the format's number, since a baseline is rebuilt and never migrated.
const (
	baselineFile    = "baseline-1.db"
	baselineOptions = "_auto_vacuum=full&_journal_mode=WAL&_synchronous=NORMAL&_secure_delete=on&_busy_timeout=30000&_stmt_cache_size=8"
	baselineSchema  = `
		PRAGMA journal_size_limit = 4194304;
		CREATE TABLE IF NOT EXISTS folders (path BLOB PRIMARY KEY, data BLOB NOT NULL);
		CREATE TABLE IF NOT EXISTS copies (id INTEGER PRIMARY KEY, data BLOB NOT NULL);`
)

// errBaseline marks the failures that a new baseline may mend.
var errBaseline = errors.New("the copy of the project's files")

// These fail only for invalid options.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(4), zstd.WithWindowSize(128<<10), zstd.WithZeroFrames(true))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(uint64(defaultLimits.heldFileBytes)))
		return decoder
	})
)

func pack(content []byte) []byte { return packer().EncodeAll(content, nil) }

// baseline is the project as the last scan found it, in memory and in a database of its own. Its user holds the project's lock.
type baseline struct {
	file string
	// roots has the project and each folder outside it. It is nil if it must be loaded.
	roots map[string]*entry

	db     *sql.DB
	tx     *sql.Tx
	opened fs.FileInfo
	// version is drawn anew by each commit, so it tells that another process has scanned.
	version int32
}

func baselineError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errBaseline, err)
}

// refresh makes roots what the database has.
func (b *baseline) refresh() error {
	if info, err := os.Stat(b.file); err != nil || b.db == nil || !os.SameFile(info, b.opened) {
		if err := b.open(); err != nil {
			return baselineError(err)
		}
	}
	var version int32
	if err := b.db.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil || b.roots != nil && version == b.version {
		return baselineError(err)
	}
	b.version = version
	return baselineError(b.load())
}

func (b *baseline) open() (err error) {
	b.close()
	if _, err := os.Stat(b.file); err != nil {
		b.destroy() // a log that outlived its database would be applied to the new one
		if err := os.WriteFile(b.file, nil, 0o600); err != nil {
			return err
		}
	}
	if b.opened, err = os.Stat(b.file); err != nil {
		return err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(b.file), "/"), RawQuery: baselineOptions}
	if b.db, err = sql.Open("sqlite3", address.String()); err != nil {
		return err
	}
	b.db.SetMaxOpenConns(1)
	_, err = b.db.Exec(baselineSchema)
	return err
}

func (b *baseline) load() error {
	rows, err := b.db.Query(`SELECT path, data FROM folders`)
	if err != nil {
		return err
	}
	defer rows.Close()
	folders := map[string]*folder{}
	for rows.Next() {
		var path, data sql.RawBytes
		if err := rows.Scan(&path, &data); err != nil {
			return err
		}
		if folders[string(path)], err = decodeFolder(data); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	b.roots = map[string]*entry{}
	for path, f := range folders {
		if path == project || filepath.IsAbs(path) {
			b.roots[path] = &entry{folder: f}
		}
		for i := range f.entries {
			if e := &f.entries[i]; e.covered() && e.stat.form == folderForm {
				if e.folder = folders[join(path, e.name)]; e.folder == nil {
					return errDamaged
				}
			}
		}
	}
	return nil
}

func (b *baseline) begin() (err error) {
	if b.tx == nil {
		b.tx, err = b.db.Begin()
	}
	return baselineError(err)
}

func (b *baseline) exec(query string, args ...any) (sql.Result, error) {
	if err := b.begin(); err != nil {
		return nil, err
	}
	result, err := b.tx.Exec(query, args...)
	return result, baselineError(err)
}

func (b *baseline) putCopy(packed []byte) (int64, error) {
	result, err := b.exec(`INSERT INTO copies (data) VALUES (?)`, packed)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func (b *baseline) copyOf(e *entry) ([]byte, error) {
	if err := b.begin(); err != nil {
		return nil, err
	}
	var packed []byte
	if err := b.tx.QueryRow(`SELECT data FROM copies WHERE id = ?`, e.copy).Scan(&packed); err != nil {
		return nil, baselineError(err)
	}
	content, err := unpacker().DecodeAll(packed, nil)
	if err == nil && sha256.Sum256(content) != e.hash {
		err = errDamaged
	}
	return content, baselineError(err)
}

func (b *baseline) commit(dirty map[string]*folder, freed []int64) (err error) {
	if len(dirty) == 0 && b.tx == nil {
		return nil
	}
	exec := func(query string, args ...any) {
		if err == nil {
			_, err = b.exec(query, args...)
		}
	}
	for _, id := range freed {
		if id != 0 {
			exec(`DELETE FROM copies WHERE id = ?`, id)
		}
	}
	for path, f := range dirty {
		if f == nil {
			exec(`DELETE FROM folders WHERE path = ?`, []byte(path))
		} else {
			exec(`INSERT INTO folders VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data`, []byte(path), encodeFolder(f))
		}
	}
	b.version = rand.Int32()
	if exec(fmt.Sprintf(`PRAGMA user_version = %d`, b.version)); err != nil {
		return err
	}
	err, b.tx = b.tx.Commit(), nil
	return baselineError(err)
}

// purge empties the write-ahead log, which still has the copies that were deleted.
func (b *baseline) purge() error {
	_, err := b.db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	return baselineError(err)
}

// close gives up what has not been committed.
func (b *baseline) close() {
	if b.tx != nil {
		_ = b.tx.Rollback()
	}
	if b.db != nil {
		_ = b.db.Close()
	}
	b.db, b.tx, b.roots = nil, nil, nil
}

func (b *baseline) destroy() {
	b.close()
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Remove(b.file + suffix) // opening it again tells what is wrong
	}
}
