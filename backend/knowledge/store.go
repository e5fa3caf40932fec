package knowledge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"transom/backend/located"
	"transom/backend/workspace"
)

const lockPatience, lockRetry = 15 * time.Second, 5 * time.Millisecond

// Store is a project's knowledge. It is safe between goroutines and processes, and creates nothing until the first write.
// Its private methods name a file from Folder, with slashes.
type Store struct {
	project  *workspace.Workspace
	lockFile string
	library  atomic.Pointer[library]
	// told has the faults that NewFaults has returned.
	told sync.Map

	// writing guards the fields below, and is held with the lock file.
	writing sync.Mutex
	audit   auditLog
	// seen has the text of each file as last audited here, which tells what an outside edit changed.
	seen map[string]string
}

// Open reads nothing. Home is Transom's own folder, where the lock is kept.
func Open(project *workspace.Workspace, home string) *Store {
	return &Store{project: project, lockFile: filepath.Join(home, "locks", "knowledge-"+workspace.Version([]byte(project.Root()))[:12])}
}

// Exists reports whether the project has any knowledge. It costs one system call.
func (s *Store) Exists() bool { return s.has("") }

func (s *Store) has(name string) bool {
	_, err := os.Lstat(s.abs(name))
	return err == nil
}

// Abs is where a file that is named from the project's root lies.
func (s *Store) Abs(file string) string {
	return filepath.Join(s.project.Root(), filepath.FromSlash(file))
}

func (s *Store) abs(name string) string { return s.Abs(fileName(name)) }

func fileName(name string) string { return path.Join(Folder, name) }

func fileFault(name, format string, arguments ...any) *KnowledgeFault {
	return &KnowledgeFault{File: fileName(name), Message: fmt.Sprintf(format, arguments...)}
}

// checkPlace refuses symbolic links, by which a cloned project could have any file read or written.
func (s *Store) checkPlace(name string) *KnowledgeFault {
	for file := fileName(name); file != "."; file = path.Dir(file) {
		if info, err := os.Lstat(s.Abs(file)); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return &KnowledgeFault{File: file, Message: "It is a symbolic link, which knowledge never follows. Put the real thing in its place."}
		}
	}
	return nil
}

// source is a file as it is on disk.
type source struct {
	text, revision string
}

func (s source) found() bool { return s.revision != NoFile }

// revisionOf takes clean text, so a checkout that changes line ends is no edit.
func revisionOf(text string) string { return workspace.Version([]byte(text))[:12] }

func (s *Store) readText(name string) (source, *KnowledgeFault) {
	if fault := s.checkPlace(name); fault != nil {
		return source{}, fault
	}
	text, found, fault := located.ReadText(s.abs(name), name, maxFileBytes)
	switch {
	case fault != nil:
		return source{}, fileFault(name, "%s", fault.Message)
	case !found:
		return source{revision: NoFile}, nil
	}
	return source{text, revisionOf(text)}, nil
}

func (s *Store) writeText(name, text string) error {
	if fault := s.checkPlace(name); fault != nil {
		return fault
	}
	return writeFile(workspace.Path{Abs: s.abs(name), Name: fileName(name)}, []byte(text))
}

func writeFile(file workspace.Path, data []byte) error {
	if err := file.CheckWritable(); err != nil {
		return err
	}
	if err := workspace.WriteAtomic(file.Abs, data, 0o666); err != nil {
		return fmt.Errorf("%s could not be written: %w", file.Name, err)
	}
	return nil
}

// list returns the names in a folder, sorted, without the hidden ones.
func (s *Store) list(folder string) ([]fs.DirEntry, *KnowledgeFault) {
	if fault := s.checkPlace(folder); fault != nil {
		return nil, fault
	}
	entries, err := os.ReadDir(s.abs(folder))
	if failure, failed := errors.AsType[*fs.PathError](err); failed && !workspace.IsMissing(err) {
		return nil, fileFault(folder, "It can't be read: %v.", failure.Err)
	}
	visible := entries[:0]
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			visible = append(visible, entry)
		}
	}
	if len(visible) > maxEntries {
		return visible[:maxEntries], fileFault(folder, "It has over %d entries, and the rest are not read. Delete some.", maxEntries)
	}
	return visible, nil
}

// change is one actor's turn at the files.
type change struct {
	*Store
	by Actor
	// listed is set once something that the registry shows has changed.
	listed bool
}

// changing runs work while no other goroutine or process writes, and then brings the registry up to date.
func (s *Store) changing(by Actor, work func(*change) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := os.MkdirAll(filepath.Dir(s.lockFile), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(s.lockFile)
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return errors.New("Another Transom process is writing this project's knowledge. Try again.")
	} else if err != nil {
		return err
	}
	c := &change{Store: s, by: by}
	err := work(c)
	if c.listed {
		// The registry follows from the folders, so its failure undoes nothing. Check reports it.
		_ = c.writeRegistry()
	}
	return err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

// orNil keeps a nil fault from becoming an error that is not nil.
func orNil(fault *KnowledgeFault) error {
	if fault == nil {
		return nil
	}
	return fault
}
