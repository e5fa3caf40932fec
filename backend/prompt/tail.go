package prompt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
)

const (
	hintSection = "hint"
	emptiedText = "(now empty)"
)

var ourTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<(\s*/?\s*transom-)`) })

// defuse keeps text from outside from passing for the tail.
func defuse(text string) string { return ourTag().ReplaceAllString(text, "&lt;$1") }

type tailSection struct {
	event.Section
	eventID int64
	unsent  bool
}

func (s tailSection) block(label string) Block {
	text := defuse(s.Text)
	if text == "" {
		text = emptiedText
	}
	return Block{Label: label, EventID: s.eventID, Text: fmt.Sprintf("<transom-%[1]s>\n%[2]s\n</transom-%[1]s>", s.Name, text)}
}

// tail is the third zone: the newest text of each section.
type tail []tailSection

func (t *tail) set(eventID int64, section event.Section) {
	updated := tailSection{Section: section, eventID: eventID, unsent: true}
	if i := slices.IndexFunc(*t, func(s tailSection) bool { return s.Name == section.Name }); i >= 0 {
		(*t)[i] = updated
	} else {
		*t = append(*t, updated)
	}
}

// dropHint ends a hint once the model has replied to it.
func (t *tail) dropHint() {
	*t = slices.DeleteFunc(*t, func(s tailSection) bool { return s.Name == hintSection })
}

func (t *tail) markSent() {
	for i := range *t {
		(*t)[i].unsent = false
	}
}

func (t *tail) resend() {
	for i, section := range *t {
		(*t)[i].unsent = section.Text != ""
	}
}

// whole is the tail in its replace form.
func (t *tail) whole() (blocks []Block) {
	for _, section := range *t {
		if section.Text != "" {
			blocks = append(blocks, section.block(section.Name))
		}
	}
	return blocks
}

// changes is the tail in its append form.
func (t *tail) changes(step int) (blocks []Block) {
	for _, section := range *t {
		if section.unsent {
			blocks = append(blocks, section.block(fmt.Sprintf("%s, added at step %d", section.Name, step)))
		}
	}
	return blocks
}

func wrapTail(sections []Block) string {
	var text strings.Builder
	text.WriteString("<transom-context>\n")
	for _, section := range sections {
		text.WriteString(section.Text + "\n")
	}
	text.WriteString("</transom-context>")
	return text.String()
}
