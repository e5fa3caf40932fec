package shell

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const (
	loginTimeout = 5 * time.Second
	// pathMark sets the answer apart from whatever the start-up files print.
	pathMark = "__transom_path__"
	// askForPath starts from a bare PATH, so the answer holds only what logging in adds.
	askForPath    = `PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin exec "${SHELL:-/bin/sh}" `
	printPath     = ` -c 'printf "` + pathMark + `%s` + pathMark + `" "$PATH"; env -0; printf ` + pathMark + `'`
	maxLoginBytes = 4 << 20
)

// Like the PATH, these belong to the whole program.
var (
	// adopting holds a channel that closes when AdoptLoginPath returns.
	adopting       atomic.Pointer[chan struct{}]
	loginVariables atomic.Pointer[[]string]
)

// LoginVariable returns a variable of the login shell, once AdoptLoginPath has heard from it. No command inherits those.
func LoginVariable(name string) string {
	if variables := loginVariables.Load(); variables != nil {
		for _, variable := range *variables {
			if value, found := strings.CutPrefix(variable, name+"="); found {
				return value
			}
		}
	}
	return ""
}

// LoginPending reports whether the login shell is being asked just now.
func LoginPending() bool {
	finished := adopting.Load()
	if finished == nil {
		return false
	}
	select {
	case <-*finished:
		return false
	default:
		return true
	}
}

// AdoptLoginPath adds the PATH of the user's login shell to this program's,
// which lacks it when started from a launcher. Commands wait until it returns.
// If the shell gives no answer in time, the PATH stays as it is.
func AdoptLoginPath(ctx context.Context) {
	if runtime.GOOS == "windows" {
		return // every program gets the user's PATH there
	}
	finished := make(chan struct{})
	defer close(finished)
	adopting.Store(&finished)
	loginVariables.Store(nil)

	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	// Version managers hook into interactive shells, but some start-up files replace those with tmux or the like.
	for _, flags := range []string{"-i -l", "-l"} {
		if login, variables := askLogin(ctx, flags); login != "" {
			loginVariables.Store(new(strings.Split(variables, "\x00")))
			_ = os.Setenv("PATH", mergePaths(os.Getenv("PATH"), login))
			return
		}
	}
}

func askLogin(ctx context.Context, flags string) (path, variables string) {
	if ctx.Err() != nil {
		return "", ""
	}
	// Not the project's folder, where a hook such as direnv would act on the project's files.
	p, err := startPiped(ctx, Command{Line: askForPath + flags + printPath, Dir: "/"}, nil)
	if err != nil {
		return "", ""
	}
	_ = p.Input.Close()
	var answer []byte
	read := inBackground(func() { answer, _ = io.ReadAll(io.LimitReader(p.Output, maxLoginBytes)) })
	<-p.Done
	select {
	case <-read:
	case <-time.After(pipedGrace): // a daemon that it started holds the pipe open
	}
	_ = p.Output.Close()
	<-read
	parts := strings.Split(string(answer), pathMark)
	if len(parts) < 4 {
		return "", ""
	}
	return parts[len(parts)-3], parts[len(parts)-2]
}

// mergePaths follows the login order, after the folders that only the current
// PATH has: those were chosen for this run, as a virtual environment is.
func mergePaths(current, login string) string {
	var adopted []string
	for _, dir := range filepath.SplitList(login) {
		if filepath.IsAbs(dir) && !slices.Contains(adopted, dir) {
			adopted = append(adopted, dir)
		}
	}
	own := slices.DeleteFunc(filepath.SplitList(current), func(dir string) bool { return slices.Contains(adopted, dir) })
	return strings.Join(append(own, adopted...), string(filepath.ListSeparator))
}

// awaitLoginPath reports whether a command may start, which it may not once ctx has ended.
func awaitLoginPath(ctx context.Context) bool {
	if finished := adopting.Load(); finished != nil {
		select {
		case <-*finished:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
