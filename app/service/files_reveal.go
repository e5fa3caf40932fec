package service

import (
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/godbus/dbus/v5"

	"transom/backend/secret"
)

// fileManagerPatience is how long a file manager gets to answer, or to fail.
const fileManagerPatience = 3 * time.Second

var errNoFileManager = errors.New("No file manager could be opened. Copy the path instead.")

// Reveal shows an entry in the system's file manager.
func (s *Files) Reveal(entry string) error {
	return s.app.do(func(p *openProject) error {
		abs := filepath.FromSlash(entry)
		if !filepath.IsAbs(abs) {
			abs = filepath.Join(p.workspace.Root(), abs)
		}
		if _, err := os.Lstat(abs); err != nil {
			return p.workspace.PathOf(abs).Explain(err)
		}
		switch {
		case runtime.GOOS == "darwin":
			return launchFileManager("/usr/bin/open", "-R", abs)
		case runtime.GOOS == "windows":
			return launchFileManager("explorer.exe", "/select,", abs)
		case selectOverBus(s.app.ctx, abs):
			return nil
		}
		return launchFileManager("xdg-open", filepath.Dir(abs))
	})
}

func selectOverBus(ctx context.Context, abs string) bool {
	ctx, cancel := context.WithTimeout(ctx, fileManagerPatience)
	defer cancel()
	address := os.Getenv("DBUS_SESSION_BUS_ADDRESS")
	if address == "" {
		return false
	}
	bus, err := dbus.Connect(address, dbus.WithContext(ctx))
	if err != nil {
		return false
	}
	defer bus.Close()
	const name = "org.freedesktop.FileManager1"
	file := url.URL{Scheme: "file", Path: abs}
	return bus.Object(name, "/org/freedesktop/FileManager1").CallWithContext(ctx, name+".ShowItems", 0, []string{file.String()}, "").Err == nil
}

func launchFileManager(program string, arguments ...string) error {
	cmd := exec.Command(program, arguments...)
	cmd.Env = secret.Environ()
	if cmd.Start() != nil {
		return errNoFileManager
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil && runtime.GOOS != "windows" { // where it exits with 1 on success too
			return errNoFileManager
		}
	case <-time.After(fileManagerPatience): // it has become the file manager
	}
	return nil
}
