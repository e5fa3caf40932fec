//go:build linux

package window

import (
	"bufio"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// screen is an X server of the test's own, with a keyboard.
type screen struct {
	t       testing.TB
	display string
	frame   string
}

func startScreen(t testing.TB) *screen {
	dir := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1360x860x24", "-fbdir", dir, "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("Xvfb did not start (%v); `make test` says how to install it", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	return &screen{t: t, display: ":" + strings.TrimSpace(number), frame: filepath.Join(dir, "Xvfb_screen0")}
}

func (s *screen) xdotool(arguments ...string) error {
	command := exec.CommandContext(s.t.Context(), "xdotool", arguments...)
	command.Env = append(os.Environ(), "DISPLAY="+s.display)
	return command.Run()
}

func (s *screen) press(keys ...string) {
	s.t.Helper()
	if err := s.xdotool(append([]string{"key", "--delay", "60"}, keys...)...); err != nil {
		s.t.Fatalf("pressing %s: %v", keys, err)
	}
}

// until does act, as a user would again when nothing happens, until reached holds.
func (s *screen) until(what string, act func(), reached func() bool) {
	s.t.Helper()
	const patience, pause, triesPerAct = 2 * time.Minute, 50 * time.Millisecond, 60
	for try, giveUp := 0, time.Now().Add(patience); !reached(); try++ {
		if time.Now().After(giveUp) {
			s.t.Fatalf("never saw %s", what)
		}
		if act != nil && try%triesPerAct == 0 {
			act()
		}
		time.Sleep(pause)
	}
}

// editorTints counts the reddish and the greenish pixels in the middle of the window, where the editor is.
func (s *screen) editorTints() (red, green int) {
	const left, right, top, bottom, margin = 400, 800, 60, 700, 8
	dump, err := os.ReadFile(s.frame)
	if err != nil {
		s.t.Fatal(err)
	}
	// An XWD file: a header, a table of colours of 12 bytes each, and rows of BGRX.
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	pixels, rowBytes := dump[field(0)+12*field(19):], field(12)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			pixel := pixels[y*rowBytes+4*x:]
			b, g, r := int(pixel[0]), int(pixel[1]), int(pixel[2])
			if r > max(g, b)+margin {
				red++
			} else if g > max(r, b)+margin {
				green++
			}
		}
	}
	return red, green
}
