package workspace

import (
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// WithNoWatcherLeft fails as Linux does at fs.inotify.max_user_instances.
func (o WatchOptions) WithNoWatcherLeft() WatchOptions {
	o.start = func() (*fsnotify.Watcher, error) { return nil, syscall.EMFILE }
	return o
}
