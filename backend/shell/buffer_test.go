package shell

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"transom/backend/tool"
)

func checkSeeded(t *testing.T, property func(*rapid.T)) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

var someText = rapid.StringOfN(rapid.RuneFrom([]rune("a\né日😀")), 0, 300, -1)

// writeInPieces cuts text at any byte.
func writeInPieces(t *rapid.T, b *buffer, text string, afterEach func()) {
	for text != "" {
		n := rapid.IntRange(1, min(len(text), 20)).Draw(t, "piece")
		_, _ = b.Write([]byte(text[:n]))
		text = text[n:]
		afterEach()
	}
}

func TestPiecesNeverSplitACharacter(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		text, b, joined := someText.Draw(t, "text"), newBuffer(100), ""
		writeInPieces(t, b, text, func() { joined += b.take(false).fit(100) })
		if joined != text {
			t.Fatalf("got %q", joined)
		}
	})
}

func TestCutAccountsForEveryByteInBoundedMemory(t *testing.T) {
	note := regexp.MustCompile(`(?s)^(.*)\[… (\d+) bytes of output cut here …\]\n(.*)$`)
	checkSeeded(t, func(t *rapid.T) {
		text := strings.Repeat(someText.Draw(t, "text"), 5)
		limit := rapid.IntRange(15, 60).Draw(t, "limit")
		b := newBuffer(limit)
		writeInPieces(t, b, text, func() {
			if held := len(b.head) + len(b.tail); held > 2*limit {
				t.Fatalf("%d bytes are held", held)
			}
		})
		got := b.take(true).fit(limit)
		if len(text) <= limit && got == text {
			return
		}
		parts := note.FindStringSubmatch(got)
		if parts == nil || !utf8.ValidString(got) || !strings.HasSuffix(text, parts[3]) {
			t.Fatalf("got %q", got)
		}
		cut, _ := strconv.Atoi(parts[2])
		head := text[:len(text)-cut-len(parts[3])]
		if parts[1] != head && parts[1] != head+"\n" || len(text)-cut > limit {
			t.Fatalf("got %q", got)
		}
	})
}

func TestOutputIsCleaned(t *testing.T) {
	for _, c := range []struct{ name, printed, plain, colored string }{
		{"colour", "\x1b[31mFAIL\x1b[0m\t日本\n", "FAIL\t日本\n", "\x1b[31mFAIL\x1b[0m\t日本\n"},
		{"progress", "10%\r50%\r100%\ndone\n", "100%\ndone\n", "100%\ndone\n"},
		{"progress that ends in a reset", "\x1b[1m1%\r\x1b[1m2%\r\x1b[0m", "2%", "\x1b[1m2%\x1b[0m"},
		{"long progress", "start\n" + strings.Repeat("working\r", 20_000) + "end\n", "start\nend\n", "start\nend\n"},
		{"CRLF", "a\r\nb\r\n", "a\nb\n", "a\nb\n"},
		{"link", "\x1b]8;;file:///a\x07a\x1b]8;;\x07", "a", "\x1b]8;;file:///a\x07a\x1b]8;;\x07"},
		{"unfinished sequence", "a\x1b]0;title\nb\n", "a\nb\n", "a\x1b]0;title\nb\n"},
		{"controls", "N\bNo\a\x00x", "No␀x", "N\bNo\a\x00x"},
		{"not UTF-8", "caf\xe9 \xe6\x97", "caf\uFFFD \uFFFD", "caf\uFFFD \uFFFD"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := &process{output: newBuffer(keptLimit), plain: newTranscript(tool.Limits{}), done: make(chan struct{}), ending: Report{State: Exited}}
			close(p.done)
			_, _ = io.MultiWriter(p.plain, p.output).Write([]byte(c.printed))
			if got := p.report(); got.Plain != c.plain || got.Colored != c.colored {
				t.Errorf("got %q and %q", got.Plain, got.Colored)
			}
		})
	}
}

func TestAnyBytesBecomePlainText(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"\x1b", "[", "]", "P", "X", "1", "m", "\r", "\n", "\a", "\b", "\x9b", "\u009c", "日", "✜", "\xe6"}))
	checkSeeded(t, func(t *rapid.T) {
		p := &process{output: newBuffer(keptLimit), plain: newTranscript(tool.Limits{})}
		_, _ = io.MultiWriter(p.plain, p.output).Write([]byte(strings.Join(pieces.Draw(t, "printed"), "")))
		got := p.report()
		if !utf8.ValidString(got.Plain+got.Colored) || strings.ContainsFunc(strings.ReplaceAll(got.Plain, "\n", ""), isControl) {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestTranscriptSavesAllInBoundedMemory(t *testing.T) {
	dir := t.TempDir()
	plain := newTranscript(tool.Limits{ResultBytes: 5000, SpillDir: dir})
	long := strings.Repeat("語", 100_000)
	for piece := range slices.Chunk([]byte(strings.Repeat("\x1b[1mworking\r", 50_000)+"done\r\n"+long+"\nend"), 1000) {
		_, _ = plain.Write(piece)
		if held := len(plain.pending) + len(plain.held) + len(plain.ends.tail); held > 2*pendingLimit {
			t.Fatalf("%d bytes are held", held)
		}
	}
	preview := plain.take(true)
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 1 || len(preview) > 5000 || !strings.Contains(preview, filepath.Base(files[0])) || !strings.HasSuffix(preview, "語\nend") {
		t.Fatalf("got %v and %q", files, preview)
	}
	if saved, _ := os.ReadFile(files[0]); string(saved) != "done\n"+long+"\nend" {
		t.Errorf("saved %d bytes: %.40q", len(saved), saved)
	}
	_, _ = plain.Write([]byte("next\n"))
	if got := plain.take(true); got != "next\n" {
		t.Errorf("the next report is %.40q", got)
	}
}

func TestTitleIsOneShortLine(t *testing.T) {
	for line, want := range map[string]string{
		"  go   test ./...\n":   "go test ./...",
		"cat <<END\na\nEND":     "cat <<END…",
		strings.Repeat("語", 61): strings.Repeat("語", 60) + "…",
	} {
		if got := (Command{Line: line}).Title(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
