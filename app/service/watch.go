package service

import (
	"math"
	"path"
	"time"

	"transom/backend/config"
	"transom/backend/workspace"
)

// folderPollInterval is how often the folders that have no watch are looked at.
const folderPollInterval = 2 * time.Second

func (p *openProject) watchOptions() workspace.WatchOptions {
	options := workspace.WatchOptions{Limit: math.MaxInt, PollInterval: folderPollInterval}
	// Settings that can't be read are reported where they are shown.
	if values, err := p.config.Resolve(config.Scope{Dir: p.workspace.Root()}); err == nil {
		options.Limit = config.WatchLimit.In(values)
	}
	options.OnLimit = func(system bool) {
		switch {
		case system:
			p.app.push(Push{Kind: PushNotice, Text: "The system has run out of file watches, so changes in some folders show a few seconds late. Close other programs, or raise the limit (fs.inotify on Linux)."})
		case options.Limit > 0:
			p.app.push(Push{Kind: PushNotice, Text: "The limit of watched folders is reached, so changes in some folders show a few seconds late. The setting files.watchLimit raises it."})
		}
	}
	return options
}

// watch is best effort: a folder that can't be watched can still be shown, and a save still checks its version.
func (p *openProject) watch(dir string) { _ = p.watcher.Add(dir) }

func (p *openProject) watchFolderOf(file string) { p.watch(path.Dir(file)) }
