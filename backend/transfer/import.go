package transfer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"transom/backend/secret"
	"transom/backend/store"
)

// TranscriptSource is the program that wrote a file.
type TranscriptSource string

// The programs whose files are read.
const (
	Transom TranscriptSource = "transom"
	Claude  TranscriptSource = "claude"
	Codex   TranscriptSource = "codex"
)

// Name is the program's name as people know it.
func (s TranscriptSource) Name() string {
	return map[TranscriptSource]string{Transom: "Transom", Claude: "Claude Code", Codex: "Codex"}[s]
}

// ImportOutcome is what came of one file. With a Problem, nothing of it was stored.
type ImportOutcome struct {
	File    string           `json:"file"`
	Source  TranscriptSource `json:"source,omitempty"`
	Session string           `json:"session,omitempty"`
	Title   string           `json:"title,omitempty"`
	// Already is set if the project has this very session from an earlier import.
	Already bool     `json:"already,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	Problem string   `json:"problem,omitempty"`
}

// Importer brings sessions into the project in Dir, whose long results are saved in SpillDir.
type Importer struct {
	Store         *store.Store
	Dir, SpillDir string
}

var (
	errAlready = errors.New("imported before")
	errUnknown = errors.New("it is neither a JSON Lines export of Transom's, a Claude Code transcript nor a Codex rollout. Markdown and HTML exports are only for reading")
)

// File imports a file, whose format it tells by the content.
func (im Importer) File(name string) ImportOutcome {
	file, err := open(name)
	if err != nil {
		return ImportOutcome{File: name}.failed(err)
	}
	defer file.Close()
	return im.Read(name, file)
}

// Read is File for content that is at hand.
func (im Importer) Read(name string, content io.Reader) ImportOutcome {
	outcome, in := ImportOutcome{File: name}, newLines(content)
	var err error
	if outcome.Source, err = recognize(in); err != nil {
		return outcome.failed(err)
	}
	if outcome.Source == Transom {
		err = im.unpack(in, &outcome)
	} else {
		err = im.adopt(in, &outcome)
	}
	if err != nil && !errors.Is(err, errAlready) {
		return outcome.failed(err)
	}
	return outcome
}

func (o ImportOutcome) failed(err error) ImportOutcome {
	return ImportOutcome{File: o.File, Source: o.Source, Problem: secret.Scrub(fmt.Sprintf("%s was not imported: %v.", o.File, err))}
}

// recognize reads up to the first line that shows who wrote the file.
func recognize(in *lines) (TranscriptSource, error) {
	const mostLines = 1000
	for in.number < mostLines && in.next() {
		if !gjson.ValidBytes(in.text) {
			return "", fmt.Errorf("line %d is not a whole JSON value, so %w", in.number, errUnknown)
		}
		line := gjson.ParseBytes(in.text)
		has := func(key string) bool { return line.Get(key).Exists() }
		switch {
		case has("kind") && has("sum"):
			return Transom, nil
		case has("type") && (has("uuid") || has("sessionId") || has("leafUuid") || has("messageId")):
			return Claude, nil
		case has("type") && (has("payload") || has("role") && has("content")), has("record_type"), has("id") && has("timestamp") && has("instructions"):
			return Codex, nil
		}
	}
	if in.err() == nil && in.number == 0 {
		return "", errors.New("it is empty")
	}
	return "", cmp.Or(in.err(), errUnknown)
}

// create stores the session that fill writes, unless the fingerprint that it returns is known.
func (im Importer) create(outcome *ImportOutcome, title string, created time.Time, fill func(*store.Intake) (string, error)) error {
	outcome.Session, outcome.Title = store.NewSessionID(), titleOf(title)
	return im.Store.Import(outcome.Session, im.Dir, outcome.Title, created, func(intake *store.Intake) error {
		fingerprint, err := fill(intake)
		if err != nil {
			return err
		}
		earlier, err := intake.Mark(fingerprint)
		if err != nil || earlier == "" {
			return err
		}
		outcome.Session, outcome.Already, outcome.Notes = earlier, true, nil
		return errAlready
	})
}

func titleOf(text string) string {
	const longest = 80
	line, _, _ := strings.Cut(strings.TrimSpace(plain(text)), "\n")
	title := []rune(oneLine(line))
	if len(title) > longest {
		title = append(title[:longest-1], '…')
	}
	return cmp.Or(string(title), "Imported session")
}
