package search

import (
	"io"
	"os"
	"syscall"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

// readListed reads a file that a listing showed to be regular, with fewer system calls than Path.Open needs to be sure.
func readListed(abs string) (string, error) {
	file, err := os.OpenFile(abs, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Size() <= workspace.MaxFileSize {
		return readText(file, info.Size())
	}
	if head, _ := io.ReadAll(io.LimitReader(file, textfile.SniffLength)); textfile.IsBinary(head) {
		return "", textfile.ErrBinary
	}
	return "", workspace.ErrTooLarge
}
