package shell

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"transom/backend/tool"
)

// Limits on output, in bytes. A third of each goes to the start and the rest to the end.
const (
	reportLimit = 30_000
	keptLimit   = 300_000 // leaves room for progress bars and escape codes, which a report drops
	liveLimit   = 6_000   // in each liveInterval
)

// buffer keeps the start and the end of a stream of any length.
type buffer struct {
	headLimit, tailLimit int
	// news holds a signal while there is something to take.
	news chan struct{}

	mu         sync.Mutex
	head, tail []byte
	cut        int64
}

func newBuffer(limit int) *buffer {
	return &buffer{headLimit: limit / 3, tailLimit: limit - limit/3, news: make(chan struct{}, 1)}
}

func (b *buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	room := min(max(b.headLimit-len(b.head), 0), len(data))
	b.head = append(b.head, data[:room]...)
	b.tail = append(b.tail, data[room:]...)
	// Sliding only at twice the limit keeps the copying linear.
	if excess := len(b.tail) - b.tailLimit; excess > b.tailLimit {
		b.tail = append(b.tail[:0], b.tail[excess:]...)
		b.cut += int64(excess)
	}
	select {
	case b.news <- struct{}{}:
	default:
	}
	return len(data), nil
}

// take empties the buffer. Until the stream has ended, half a character stays for the next time.
func (b *buffer) take(ended bool) excerpt {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := excerpt{tail: string(b.head) + string(b.tail)}
	if b.cut > 0 {
		head, tail := wholeCharacters(string(b.head)), fromCharacterStart(string(b.tail))
		taken = excerpt{head, tail, b.cut + int64(len(b.head)-len(head)+len(b.tail)-len(tail))}
	}
	b.head, b.tail, b.cut = nil, nil, 0
	if !ended {
		whole := wholeCharacters(taken.tail)
		taken.tail, b.head = whole, []byte(taken.tail[len(whole):])
	}
	select {
	case <-b.news:
	default:
	}
	return taken.apply(func(text string) string { return strings.ToValidUTF8(text, "\uFFFD") })
}

// excerpt is text with cut bytes missing between head and tail. If none are, all of it is in tail.
type excerpt struct {
	head, tail string
	cut        int64
}

func (e excerpt) apply(change func(string) string) excerpt {
	return excerpt{change(e.head), change(e.tail), e.cut}
}

// fit returns at most limit bytes of the text, and a note where any are missing.
func (e excerpt) fit(limit int) string {
	total := e.cut + int64(len(e.head)+len(e.tail))
	if e.cut == 0 {
		if len(e.tail) <= limit {
			return e.tail
		}
		e.head = e.tail
	}
	head, tail := tool.Ends(e.head, e.tail, limit)
	note := fmt.Sprintf("[… %d bytes of output cut here …]\n", total-int64(len(head)+len(tail)))
	if head != "" && !strings.HasSuffix(head, "\n") {
		note = "\n" + note
	}
	return head + note + tail
}

// wholeCharacters drops a character that text ends in the middle of.
func wholeCharacters(text string) string {
	for i := len(text) - 1; i >= max(len(text)-utf8.UTFMax, 0); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRuneInString(text[i:]) {
			return text[:i]
		}
	}
	return text
}

// fromCharacterStart drops a character that text begins in the middle of.
func fromCharacterStart(text string) string {
	for i := 1; i < utf8.UTFMax && text != "" && !utf8.RuneStart(text[0]); i++ {
		text = text[1:]
	}
	return text
}
