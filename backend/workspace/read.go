package workspace

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxFileSize is the size of the largest file that is held in memory, and so can be edited.
const MaxFileSize = 10 << 20

var (
	// ErrTooLarge says that a file is over MaxFileSize.
	ErrTooLarge = errors.New("over the limit of 10 MB")
	// ErrFolder says that a path which should be a file is a folder.
	ErrFolder = errors.New("a folder, not a file")
)

// Version identifies a file's content.
func Version(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// Open opens a regular file for reading. It never opens a device or waits on a pipe.
func (p Path) Open() (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(p.Abs)
	if err != nil {
		return nil, nil, p.Explain(err)
	}
	if info.IsDir() {
		return nil, nil, fmt.Errorf("%s is %w", p.Name, ErrFolder)
	}
	if !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is %s, not a regular file", p.Name, specialKind(info.Mode()))
	}
	file, err := os.OpenFile(p.Abs, openFlags, 0)
	if err != nil {
		return nil, nil, p.Explain(err)
	}
	return file, info, nil
}

// Read returns the bytes of a regular file of at most MaxFileSize.
func (p Path) Read() ([]byte, error) {
	file, info, err := p.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size := info.Size()
	if size <= MaxFileSize {
		data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if size, err = data.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
			return nil, p.Explain(err)
		}
		if size <= MaxFileSize {
			return data.Bytes(), nil
		}
	}
	return nil, fmt.Errorf("%s is %s, %w", p.Name, FormatSize(size), ErrTooLarge)
}

func specialKind(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeNamedPipe != 0:
		return "a named pipe"
	case mode&fs.ModeSocket != 0:
		return "a socket"
	case mode&fs.ModeDevice != 0:
		return "a device"
	}
	return "a special file"
}

// FormatSize words a number of bytes.
func FormatSize(size int64) string {
	switch {
	case size >= 1<<30:
		return fmt.Sprintf("%.1f GB", float64(size)/(1<<30))
	case size >= 1<<20:
		return fmt.Sprintf("%.1f MB", float64(size)/(1<<20))
	case size >= 1<<10:
		return fmt.Sprintf("%.1f KB", float64(size)/(1<<10))
	}
	return fmt.Sprintf("%d B", size)
}
