package service

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"transom/backend/config"
	"transom/backend/store"
)

func appOn(tb testing.TB, dir string, push func(Push)) *App {
	db, err := store.Open(tb.TempDir())
	succeed(tb, err)
	tb.Cleanup(func() { db.Close() })
	settings, err := config.New(db, config.Options{Getenv: func(name string) string { return map[string]string{"TRANSOM_KEYCHAIN": "off"}[name] }})
	succeed(tb, err)
	app := New(db, settings, nil, push)
	tb.Cleanup(app.Close)
	succeed(tb, app.openFolder(dir))
	return app
}

func succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Every file lands in a watched folder, which is the worst case.
func TestAnInstallOf50000FilesMakesFewSmallPushes(t *testing.T) {
	const folders, filesEach, mostPaths, leastGap = 50, 1000, 256 + 50, 40 * time.Millisecond
	dir, batches := t.TempDir(), make(chan []string, folders*filesEach)
	project := appOn(t, dir, func(push Push) {
		if push.Kind == PushFiles {
			batches <- push.Paths
		}
	}).project.Load()
	project.watch(".")
	began := time.Now()
	for folder := range folders {
		name := fmt.Sprint("package", folder)
		first := filepath.Join(dir, name, "index.js")
		succeed(t, os.Mkdir(filepath.Dir(first), 0o777))
		project.watch(name)
		succeed(t, os.WriteFile(first, nil, 0o666))
		for file := range filesEach - 1 {
			succeed(t, os.Link(first, fmt.Sprint(first, file)))
		}
	}
	succeed(t, os.WriteFile(filepath.Join(dir, "lock.json"), nil, 0o666))

	for pushes := 1; ; pushes++ {
		select {
		case paths := <-batches:
			if len(paths) > mostPaths || pushes > int(time.Since(began)/leastGap) {
				t.Fatalf("push %d has %d paths, after %v", pushes, len(paths), time.Since(began))
			}
			if slices.Contains(paths, "lock.json") || slices.Contains(paths, ".") && slices.Contains(paths, "package49") {
				return
			}
		case <-time.After(time.Minute):
			t.Fatal("the end of the install was never told")
		}
	}
}
