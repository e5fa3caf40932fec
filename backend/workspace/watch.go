package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quietPeriod   = 40 * time.Millisecond  // a batch goes out after this long without a change,
	maxDelay      = 250 * time.Millisecond // or this long after its first
	retryInterval = 500 * time.Millisecond // how often a deleted folder is looked for
)

// Watcher reports changes to the entries of chosen folders.
type Watcher struct {
	workspace *Workspace
	system    *fsnotify.Watcher
	changes   changeSet
	wake      chan struct{}
	done      chan struct{}
	running   sync.WaitGroup
}

// Watch starts a watcher with no folders. onChange gets sorted batches of paths,
// one call at a time. A folder's own path means that anything in it may have changed.
func (w *Workspace) Watch(onChange func(paths []string)) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, explainWatch(w.root, err)
	}
	watcher := &Watcher{workspace: w, system: system, changes: newChangeSet(), wake: make(chan struct{}, 1), done: make(chan struct{})}
	watcher.running.Go(watcher.collect)
	watcher.running.Go(func() { watcher.deliver(onChange) })
	return watcher, nil
}

// Add watches a folder but not its subfolders, also after it is deleted and made again.
func (w *Watcher) Add(dir string) error {
	folder, err := w.workspace.Resolve(dir)
	if err != nil {
		return err
	}
	if err := folder.CheckFolder(); err != nil {
		return err
	}
	w.changes.watch(folder.Abs, path.Clean(filepath.ToSlash(dir)))
	if err := w.system.Add(folder.Abs); err != nil {
		return explainWatch(folder.Name, err)
	}
	return nil
}

// Close stops the watcher and waits for onChange, which therefore must not call it.
func (w *Watcher) Close() error {
	err := w.system.Close()
	w.running.Wait()
	return err
}

// collect never calls the system's watcher, whose methods may wait for its events to be taken.
func (w *Watcher) collect() {
	defer close(w.done)
	for {
		select {
		case change, open := <-w.system.Events:
			if !open {
				return
			}
			if change.Op == fsnotify.Chmod || IsHidden(filepath.Base(change.Name)) {
				continue
			}
			w.changes.add(change.Name, change.Has(fsnotify.Remove|fsnotify.Rename))
		case _, open := <-w.system.Errors:
			if !open {
				return
			}
			w.changes.overflow()
		}
		select {
		case w.wake <- struct{}{}:
		default:
		}
	}
}

func (w *Watcher) deliver(onChange func([]string)) {
	var quiet, deadline, retry <-chan time.Time
	for {
		select {
		case <-w.done:
			return
		case <-w.wake:
			quiet = time.After(quietPeriod)
			if deadline == nil {
				deadline = time.After(maxDelay)
			}
			continue
		case <-quiet:
		case <-deadline:
		case <-retry:
		}
		quiet, deadline, retry = nil, nil, nil
		if !w.rewatch() {
			retry = time.After(retryInterval)
		}
		if paths := w.changes.take(); len(paths) > 0 {
			onChange(paths)
		}
	}
}

// rewatch watches the lost folders that are back, and reports whether all of them are.
func (w *Watcher) rewatch() bool {
	all := true
	for _, abs := range w.changes.takeLost() {
		_ = w.system.Remove(abs) // fails if the watch went with its folder
		back := Path{Abs: abs}.CheckFolder() == nil && w.system.Add(abs) == nil
		w.changes.settle(abs, back)
		all = all && back
	}
	return all
}

func explainWatch(name string, err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("%s cannot be watched for changes, since the system's limit is reached; close other programs or raise it (fs.inotify on Linux): %w", name, err)
	}
	if errors.Is(err, fs.ErrPermission) {
		return Path{Name: name}.Explain(err)
	}
	return fmt.Errorf("%s cannot be watched for changes: %w", name, err)
}
