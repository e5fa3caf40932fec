// Package store keeps all user data in one SQLite database, which any number of processes share.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the database/sql driver
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// In WAL mode, synchronous=NORMAL loses no commit when the process dies.
// Immediate transactions wait for other writers where deferred ones would fail.
const connectionOptions = "_journal_mode=WAL&_synchronous=NORMAL&_busy_timeout=30000&_txlock=immediate&_foreign_keys=on&_stmt_cache_size=32"

// Store is the database in one home folder. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	home string
	// driven has the ids of the sessions that are locked through this store.
	driven sync.Map
}

// Open opens the database in home, and creates or migrates it as needed.
func Open(home string) (*Store, error) {
	store, err := open(home)
	if err != nil {
		return nil, fmt.Errorf("Transom's data in %s can't be opened: %w. Mend that, or set TRANSOM_HOME to another folder.", home, err)
	}
	return store, nil
}

func open(home string) (*Store, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(home, "locks"), 0o700); err != nil {
		return nil, err
	}
	// Neither the switch to WAL nor a migration waits for another process that is doing the same.
	opening := flock.New(filepath.Join(home, "locks", "database"))
	if err := opening.Lock(); err != nil {
		return nil, err
	}
	defer opening.Close()

	file := filepath.Join(home, "transom.db")
	if err := createPrivate(file); err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"), RawQuery: connectionOptions}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return nil, err
	}
	// One connection queues this process's writers, which is quicker than SQLite's busy wait.
	db.SetMaxOpenConns(1)
	if err := migrate(db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{db: db, home: home}, nil
}

// createPrivate never opens an existing file: closing it would drop SQLite's POSIX locks.
func createPrivate(name string) error {
	file, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func migrate(db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(context.Background())
	switch {
	case err != nil:
		return err
	case current > latest:
		return fmt.Errorf("a newer Transom wrote it (format %d; this one reads up to %d), so upgrade", current, latest)
	case current < latest:
		_, err = provider.Up(context.Background())
	}
	return err
}

// Home is the folder that holds the database.
func (s *Store) Home() string { return s.home }

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has often rolled back already; the first error is the one that matters
		return err
	}
	return tx.Commit()
}

// querier is the database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// collect runs a query and scans each of its rows.
func collect[Row any](db querier, scan func(*sql.Rows) (Row, error), query string, args ...any) ([]Row, error) {
	rows, err := db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []Row{}
	for rows.Next() {
		row, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
