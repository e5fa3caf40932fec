package store

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
)

// Small windows and no goroutines keep both cheap to start. They fail only for invalid options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(128<<10), zstd.WithZeroFrames(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		return decoder
	})
)

// PutBlob stores content once, however often it is given, and returns its hash.
func (s *Store) PutBlob(content []byte) (hash string, err error) {
	err = s.transact(func(tx *sql.Tx) error {
		hash, err = putBlob(tx, content)
		return err
	})
	return hash, err
}

func putBlob(tx *sql.Tx, content []byte) (string, error) {
	hash, err := insertBlob(tx, content)
	if err == nil {
		_, err = tx.Exec(`INSERT OR REPLACE INTO stored_blobs VALUES (?, ?)`, hash, time.Now().UnixMilli())
	}
	return hash, err
}

func insertBlob(tx *sql.Tx, content []byte) (string, error) {
	sum := sha256.Sum256(content)
	hash := hex.EncodeToString(sum[:])
	_, err := tx.Exec(`INSERT INTO blobs (hash, data) VALUES (?, ?) ON CONFLICT DO NOTHING`, hash, compressor().EncodeAll(content, nil))
	return hash, err
}

// LacksBlob reports whether a blob is certainly gone, which only a redaction brings about.
func (s *Store) LacksBlob(hash string) (lacks bool) {
	_ = s.db.QueryRow(`SELECT NOT EXISTS (SELECT 1 FROM blobs WHERE hash = ?)`, hash).Scan(&lacks) // reading the blob tells what is wrong
	return lacks
}

// Blob returns the content with the given hash.
func (s *Store) Blob(hash string) ([]byte, error) { return blob(s.db, hash) }

func blob(db querier, hash string) ([]byte, error) {
	var data []byte
	if err := db.QueryRow(`SELECT data FROM blobs WHERE hash = ?`, hash).Scan(&data); err != nil {
		return nil, err
	}
	return decompressor().DecodeAll(data, nil)
}
