package workspace_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

// watch returns a function that waits until a path is reported.
func watch(t *testing.T, p workspacetest.Project, dirs ...string) (await func(path string)) {
	return watchWith(t, p, workspace.WatchOptions{Limit: 100}, dirs...)
}

func watchWith(t *testing.T, p workspacetest.Project, options workspace.WatchOptions, dirs ...string) (await func(path string)) {
	batches := make(chan []string, 1000)
	watcher := p.Watch(options, func(paths []string) { batches <- paths })
	t.Cleanup(func() { p.Must(watcher.Close()) })
	for _, dir := range dirs {
		p.Must(watcher.Add(dir))
	}
	p.ExpectError(watcher.Add("missing"), "does not exist")
	return func(path string) {
		t.Helper()
		for giveUp := time.After(time.Minute); ; {
			select {
			case batch := <-batches:
				if slices.ContainsFunc(batch, func(name string) bool { return strings.Contains(name, ".tmp") || strings.Contains(name, "unwatched/") }) {
					t.Errorf("reported %v", batch)
				}
				if slices.Contains(batch, path) {
					return
				}
			case <-giveUp:
				t.Fatalf("%s was never reported", path)
			}
		}
	}
}

func TestWatchReportsChanges(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"src/a": "", "unwatched/": ""})
	p.Link("linked", "src")
	await := watch(t, p, ".", "src", "src", "linked")
	p.Write("unwatched/x", "")
	p.Write("new", "")
	await("new")
	_, err := p.SaveDocument("src/a", "saved", "")
	p.Must(err)
	await("src/a")
	p.Write("src/b", "")
	await("linked/b")
}

func TestWatchSurvivesAFolderBeingMadeAgain(t *testing.T) {
	for name, dirs := range map[string][]string{"with its parent": {".", "a", "a/b"}, "alone": {"a/b"}} {
		t.Run(name, func(t *testing.T) {
			p := workspacetest.New(t, map[string]string{"a/b/": ""})
			await := watch(t, p, dirs...)
			p.Must(os.RemoveAll(p.Abs("a")))
			await("a/b")
			p.Write("a/b/", "")
			await("a/b")
			// A folder may be reported once more before it is watched again, so the writes go on until one is seen.
			stop, stopped := make(chan struct{}), make(chan struct{})
			defer func() { close(stop); <-stopped }()
			go func() {
				defer close(stopped)
				for {
					select {
					case <-stop:
						return
					case <-time.After(5 * time.Millisecond):
						_ = os.WriteFile(p.Abs("a/b/file"), []byte("x"), 0o666)
					}
				}
			}()
			await("a/b/file")
		})
	}
}

func TestFoldersBeyondALimitArePolledWithOneNotice(t *testing.T) {
	for name, system := range map[string]bool{"no watch is left": false, "no watcher is left": true} {
		t.Run(name, func(t *testing.T) {
			p := workspacetest.New(t, map[string]string{"a/old": "", "b/": ""})
			notices := make(chan bool, 10)
			options := workspace.WatchOptions{Limit: 1, PollInterval: time.Millisecond, OnLimit: func(system bool) { notices <- system }}
			if system {
				options = options.WithNoWatcherLeft()
			}
			await := watchWith(t, p, options, ".", "a", "b")
			p.Write("a/old", "edited")
			await("a/old")
			p.Write("b/new", "")
			await("b/new")
			p.Must(os.RemoveAll(p.Abs("a")))
			await("a/old")
			p.Write("a/back", "")
			await("a/back")
			if len(notices) != 1 || <-notices != system {
				t.Errorf("want one notice, with system %v", system)
			}
		})
	}
}
