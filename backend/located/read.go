package located

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"transom/backend/textfile"
)

// ReadText returns a file's text, whatever its encoding and line ends. A missing file is no fault. Faults call it shown.
func ReadText(path, shown string, maxBytes int64) (text string, found bool, fault *Fault) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return "", false, nil
	}
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return "", true, &Fault{File: shown, Message: fmt.Sprintf("It must be a plain file of at most %d KB.", maxBytes>>10)}
	}
	data, err := os.ReadFile(path)
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return "", true, &Fault{File: shown, Message: fmt.Sprintf("It can't be read: %v.", failure.Err)}
	}
	file, err := textfile.Decode(data)
	if err != nil {
		return "", true, &Fault{File: shown, Message: "It is not text; save it as UTF-8."}
	}
	return file.Text, true, nil
}

// ReadJSON is ReadText and then ParseJSON. A missing or empty file is Absent.
func ReadJSON(path, shown string, maxBytes int64) (Value, *Fault) {
	text, _, fault := ReadText(path, shown, maxBytes)
	if fault != nil {
		return Value{File: shown}, fault
	}
	return ParseJSON(shown, text)
}
