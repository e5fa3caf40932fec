package service

import "path"

// watch is best effort: a folder that can't be watched can still be shown, and a save still checks its version.
func (p *openProject) watch(dir string) { _ = p.watcher.Add(dir) }

func (p *openProject) watchFolderOf(file string) { p.watch(path.Dir(file)) }
