package pdf

import (
	"context"
	"io"

	"transom/backend/workspace"
)

// IsFile goes by a file's bytes, and not by its name.
func IsFile(path workspace.Path) bool {
	file, _, err := path.Open()
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, headBytes)
	length, _ := io.ReadFull(file, head)
	return Is(head[:length])
}

// OpenFile is Open for a file, which it does not read if it is too large.
func OpenFile(ctx context.Context, cacheDir string, path workspace.Path) (*Document, error) {
	file, info, err := path.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.Size() > MaxBytes {
		return nil, ErrTooLarge
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	return Open(ctx, cacheDir, data)
}
