package tool

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

var preview = regexp.MustCompile(`(?s)^(.*)\n\[… Cut here\. .*? in (.+) \(page it with file_read from offset (\d+),.*…\]\n(.*)$`)

func TestFitLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	dir := filepath.Join(t.TempDir(), "not yet")
	for range 100 {
		pieces := [][]string{{"語", "😀", "a"}, {"a line\n", "é", "語\n"}, {"\n"}}[random.IntN(3)]
		var text strings.Builder
		for size := 500 + random.IntN(3000); text.Len() < size; {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		content, limits := text.String(), Limits{ResultBytes: 600 + random.IntN(1000), SpillDir: dir}
		got := Fit(limits, content)
		if len(content) <= limits.ResultBytes && got == content {
			continue
		}
		parts := preview.FindStringSubmatch(got)
		if parts == nil || len(got) > limits.ResultBytes || !utf8.ValidString(got) || got != Fit(limits, content) ||
			!strings.HasPrefix(content, parts[1]) || parts[4] == "" || !strings.HasSuffix(content, parts[4]) {
			t.Fatalf("got %q", got)
		}
		saved, _ := os.ReadFile(parts[2])
		info, err := os.Stat(parts[2])
		if err != nil || string(saved) != content || runtime.GOOS != "windows" && info.Mode() != 0o600 {
			t.Fatalf("saved %d of %d bytes: %v, %v", len(saved), len(content), info, err)
		}
	}
}

func TestFitNamesTheFirstLineThatIsMissing(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintln(&text, i+1)
	}
	parts := preview.FindStringSubmatch(Fit(Limits{ResultBytes: 5000, SpillDir: t.TempDir()}, text.String()))
	if !strings.HasPrefix(text.String(), parts[1]+"\n"+parts[3]+"\n") || !strings.HasSuffix(text.String(), "\n"+parts[4]) {
		t.Errorf("got %q", parts[0])
	}
}

func TestFitSaysWhenItCannotSave(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	got := Fit(Limits{ResultBytes: 500, SpillDir: file}, strings.Repeat("x", 2048))
	if len(got) > 500 || !strings.Contains(got, "2.0 KB, could not be saved") || strings.Contains(got, "file_read") {
		t.Errorf("got %q", got)
	}
}

func TestSpillStopsAtItsCap(t *testing.T) {
	spill, piece := NewSpill(t.TempDir()), strings.Repeat("x", 5<<20)
	for range 14 {
		spill.Add(piece)
	}
	got := spill.Preview("first", "last", 1000)
	info, err := os.Stat(preview.FindStringSubmatch(got)[2])
	if err != nil || info.Size() != MaxSpill || !strings.Contains(got, "Of 70.0 MB, the first 64 MB") {
		t.Errorf("got %q, %v", got, err)
	}
}
