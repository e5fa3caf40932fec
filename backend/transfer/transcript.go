package transfer

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

type turnKind int

const (
	userTurn turnKind = iota
	replyTurn
	// commandTurn is a / command, with its answer in output.
	commandTurn
	summaryTurn
	interruption
	remark
)

// turn is a step of another agent's conversation.
type turn struct {
	kind         turnKind
	at           time.Time
	text, output string
	// images are in Base64.
	images           []string
	reasoning, model string
	calls            []*call
}

type call struct {
	name, arguments string
	// outcome is empty while there is no result.
	outcome  event.Outcome
	result   string
	ended    time.Time
	diff     *event.Diff
	exitCode *int
}

// transcript is another agent's conversation.
type transcript struct {
	source     TranscriptSource
	title, dir string
	turns      []*turn
	// calls has each call by the id that its result names.
	calls map[string]*call
	// now is the time of the line in hand, or else of the last one that had any.
	now   time.Time
	notes []string
}

// readTranscript begins with the line in hand. It passes over damaged lines, which a crash of the other program leaves.
func readTranscript(source TranscriptSource, in *lines) (*transcript, error) {
	t := &transcript{source: source, calls: map[string]*call{}}
	var reader interface {
		take(line gjson.Result)
		finish()
	} = &codexReader{transcript: t}
	if source == Claude {
		reader = &claudeReader{transcript: t, places: map[string]int{}, summaries: map[string]string{}}
	}
	var damaged []int
	for more := true; more; more = in.next() {
		switch {
		case !gjson.ValidBytes(in.text):
			damaged = append(damaged, in.number)
		case !utf8.Valid(in.text):
			return nil, fmt.Errorf("line %d is not UTF-8. Import the file as %s wrote it", in.number, source.Name())
		default:
			reader.take(gjson.ParseBytes(in.text))
		}
	}
	if err := in.err(); err != nil {
		return nil, err
	}
	reader.finish()
	if len(damaged) == 1 {
		t.notes = append(t.notes, fmt.Sprintf("Left out: line %d (cut short or damaged).", damaged[0]))
	} else if len(damaged) > 1 {
		t.notes = append(t.notes, fmt.Sprintf("Left out: line %d and %d more (cut short or damaged).", damaged[0], len(damaged)-1))
	}
	first := slices.IndexFunc(t.turns, func(turn *turn) bool { return turn.kind == userTurn })
	if first < 0 {
		return nil, errors.New("it holds no message of the user's. A sub-agent's transcript is not a session: import the one that started it")
	}
	t.title = titleOf(cmp.Or(t.title, t.turns[first].text))
	t.fillTimes()
	return t, nil
}

func (t *transcript) clock(timestamp gjson.Result) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"} {
		if at, err := time.Parse(layout, strings.Replace(timestamp.Str, " ", "T", 1)); err == nil && at.Year() >= 1970 && at.Year() <= 9000 {
			t.now = at
			return
		}
	}
}

// fillTimes gives the turns before the first time that of the next.
func (t *transcript) fillTimes() {
	next := time.Now()
	if t.now.IsZero() {
		t.notes = append(t.notes, "It has no times that can be read, so those of the import stand in.")
	}
	for _, turn := range slices.Backward(t.turns) {
		turn.at = cmp.Or(turn.at, next)
		next = turn.at
	}
}

func (t *transcript) add(kind turnKind, text string) *turn {
	added := &turn{kind: kind, at: t.now, text: text}
	t.turns = append(t.turns, added)
	return added
}

func (t *transcript) addCall(reply *turn, id, name, arguments string) *call {
	t.calls[id] = &call{name: name, arguments: arguments}
	reply.calls = append(reply.calls, t.calls[id])
	return t.calls[id]
}

// fingerprint is the same for two files that hold the same conversation.
func (t *transcript) fingerprint() string {
	digest := sha256.New()
	fmt.Fprint(digest, t.source)
	if !t.now.IsZero() {
		fmt.Fprint(digest, t.turns[0].at.UnixMilli())
	}
	for _, turn := range t.turns {
		fmt.Fprintf(digest, "%d %q %d", turn.kind, turn.text, len(turn.images))
		for _, call := range turn.calls {
			fmt.Fprintf(digest, "%q %q", call.name, call.result)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// paragraphs joins those of texts that say something.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }), "\n\n")
}

// within returns what stands in the first such tag.
func within(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inner, _, _ := strings.Cut(rest, "</"+tag+">")
	return strings.TrimSpace(inner)
}

// opensWith reports whether text begins with one of these tags.
func opensWith(text string, tags ...string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(tags, func(tag string) bool { return strings.HasPrefix(text, "<"+tag+">") })
}

// imageInResult stands for what a result of Transom's can't hold.
const imageInResult = "[An image, which was not imported.]"
