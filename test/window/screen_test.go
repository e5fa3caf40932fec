//go:build linux

package window

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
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

func (s *screen) command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(s.t.Context(), program, arguments...)
	command.Env = append(os.Environ(), "DISPLAY="+s.display, "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GDK_BACKEND=x11")
	return command
}

func (s *screen) xdotool(arguments ...string) error { return s.command("xdotool", arguments...).Run() }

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

// editorArea is the middle of a window that fills the screen.
var editorArea = image.Rect(400, 60, 800, 700)

// tinted counts the pixels of an area in which red, green or blue stands out, and those that are white.
func (s *screen) tinted(area image.Rectangle) (count struct{ red, green, blue, white int }) {
	const margin = 8
	dump, err := os.ReadFile(s.frame)
	if err != nil {
		s.t.Fatal(err)
	}
	// An XWD file: a header, a table of colours of 12 bytes each, and rows of BGRX.
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	pixels, rowBytes := dump[field(0)+12*field(19):], field(12)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := pixels[y*rowBytes+4*x:]
			switch b, g, r := int(pixel[0]), int(pixel[1]), int(pixel[2]); {
			case r > max(g, b)+margin:
				count.red++
			case g > max(r, b)+margin:
				count.green++
			case b > max(r, g)+margin:
				count.blue++
			case min(r, g, b) > 255-margin:
				count.white++
			}
		}
	}
	return count
}

// bounds returns where the window with a title is, and an empty rectangle if it is not on screen.
func (s *screen) bounds(title string) image.Rectangle {
	output, _ := s.command("xdotool", "search", "--onlyvisible", "--name", title, "getwindowgeometry", "--shell").Output()
	var corner, size image.Point
	_, _ = fmt.Sscanf(string(output), "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", new(int), &corner.X, &corner.Y, &size.X, &size.Y)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (s *screen) focused() string {
	title, _ := s.command("xdotool", "getwindowfocus", "getwindowname").Output()
	return strings.TrimSpace(string(title))
}
