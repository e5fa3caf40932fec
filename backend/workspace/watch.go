package workspace

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quietPeriod   = 40 * time.Millisecond  // a batch goes out after this long without a change,
	maxDelay      = 250 * time.Millisecond // or this long after its first
	retryInterval = 500 * time.Millisecond // how often a deleted folder is looked for, if its parent is not watched
)

// WatchOptions say what to do where the system's watches don't reach.
type WatchOptions struct {
	// Limit is the most folders that the system is asked to watch.
	Limit int
	// PollInterval is the least time between two looks at the other folders.
	PollInterval time.Duration
	// OnLimit is called once, at the first such look. system says whether it was the system's limit that was reached.
	OnLimit func(system bool)

	// start stands in for fsnotify.NewWatcher in tests.
	start func() (*fsnotify.Watcher, error)
}

// Watcher reports changes to the entries of chosen folders.
type Watcher struct {
	workspace *Workspace
	options   WatchOptions
	system    *fsnotify.Watcher // nil if the system has none left to give
	changes   changeSet
	polled    polledSet
	wake      chan struct{}
	ctx       context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup
	// adding makes the count of the watches and a new one a single step.
	adding sync.Mutex
}

// Watch starts a watcher with no folders. onChange gets sorted batches of paths,
// one call at a time. A folder's own path means that anything in it may have changed.
func (w *Workspace) Watch(options WatchOptions, onChange func(paths []string)) *Watcher {
	watcher := &Watcher{workspace: w, options: options, changes: newChangeSet(), polled: newPolledSet(), wake: make(chan struct{}, 1)}
	watcher.ctx, watcher.stop = context.WithCancel(context.Background())
	if options.start == nil {
		options.start = fsnotify.NewWatcher
	}
	if system, err := options.start(); err == nil {
		watcher.system = system
		watcher.running.Go(watcher.collect)
	}
	watcher.running.Go(watcher.poll)
	watcher.running.Go(func() { watcher.deliver(onChange) })
	return watcher
}

// Add watches a folder but not its subfolders, also after it is deleted and made again.
func (w *Watcher) Add(dir string) error {
	folder, err := w.workspace.Named(dir)
	if err != nil {
		return err
	}
	if err := folder.CheckFolder(); err != nil {
		return err
	}
	w.changes.watch(folder.Abs, path.Clean(filepath.ToSlash(dir)))
	if err := w.follow(folder.Abs); err != nil {
		return folder.Explain(err)
	}
	return nil
}

// follow has the system watch a folder, or else polls it.
func (w *Watcher) follow(abs string) error {
	err := w.askSystem(abs)
	if errors.Is(err, errOwnLimit) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) {
		w.polled.add(abs, !errors.Is(err, errOwnLimit))
		return nil
	}
	return err
}

var errOwnLimit = errors.New("the limit of watched folders is reached")

func (w *Watcher) askSystem(abs string) error {
	if w.system == nil {
		return syscall.EMFILE
	}
	w.adding.Lock()
	defer w.adding.Unlock()
	if watched := w.system.WatchList(); len(watched) >= w.options.Limit && !slices.Contains(watched, abs) {
		return errOwnLimit
	}
	return w.system.Add(abs)
}

// Close stops the watcher and waits for onChange, which therefore must not call it.
func (w *Watcher) Close() (err error) {
	w.stop()
	if w.system != nil {
		err = w.system.Close()
	}
	w.running.Wait()
	return err
}

// collect never calls the system's watcher, whose methods may wait for its events to be taken.
func (w *Watcher) collect() {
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
		signal(w.wake)
	}
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func (w *Watcher) deliver(onChange func([]string)) {
	var quiet, deadline, retry <-chan time.Time
	for {
		select {
		case <-w.ctx.Done():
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

// rewatch watches the lost folders that are back, and reports whether an event will tell of the return of all others.
func (w *Watcher) rewatch() bool {
	settled := true
	lost := w.changes.takeLost()
	slices.Sort(lost) // parents first
	for _, abs := range lost {
		_ = w.system.Remove(abs) // fails if the watch went with its folder
		back := Path{Abs: abs}.CheckFolder() == nil && w.follow(abs) == nil
		w.changes.settle(abs, back)
		parent := filepath.Dir(abs)
		_, parentLost := slices.BinarySearch(lost, parent)
		settled = settled && (back || parentLost || slices.Contains(w.system.WatchList(), parent))
	}
	return settled
}
