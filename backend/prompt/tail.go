package prompt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"transom/backend/event"
)

const (
	hintSection = "hint"
	emptiedText = "(now empty)"
)

var ourTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(\s*/?\s*transom-(?:context|project|directory|notebook|hint|archive|instructions|git|changed|request|file|summary)\b)`)
})

// defuse keeps text from outside from passing for Transom's own.
func defuse(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return ourTag().ReplaceAllString(text, "&lt;$1")
}

func tagged(name, path, text string) string {
	attribute := ""
	if path != "" {
		attribute = " path=" + strconv.Quote(defuse(path))
	}
	return fmt.Sprintf("<transom-%s%s>\n%s\n</transom-%[1]s>", name, attribute, defuse(text))
}

type tailSection struct {
	event.Section
	block  Block
	unsent bool
}

// tail is the third zone: the newest text of each section.
type tail []tailSection

func (t *tail) set(eventID int64, section event.Section) {
	updated := tailSection{Section: section, unsent: true, block: Block{
		Kind: BlockSection, Name: section.Name, Label: cmp.Or(section.Path, section.Name), EventID: eventID,
		Text: tagged(section.Name, section.Path, cmp.Or(section.Text, emptiedText)),
	}.measured(0)}
	if i := slices.IndexFunc(*t, func(s tailSection) bool { return s.Name == section.Name && s.Path == section.Path }); i >= 0 {
		(*t)[i] = updated
	} else {
		*t = append(*t, updated)
	}
}

func (t *tail) addHint(eventID int64, text string) {
	for _, section := range *t {
		if section.Name == hintSection && !strings.Contains(text, section.Text) {
			text = section.Text + "\n" + text
		}
	}
	t.set(eventID, event.Section{Name: hintSection, Text: text})
}

// dropHint ends a hint once the model has replied to it.
func (t *tail) dropHint() {
	*t = slices.DeleteFunc(*t, func(s tailSection) bool { return s.Name == hintSection })
}

// clear leaves only a hint, which nothing would observe again.
func (t *tail) clear() {
	*t = slices.DeleteFunc(t.unsent(), func(s tailSection) bool { return s.Name != hintSection })
}

func (t *tail) markSent() {
	for i := range *t {
		(*t)[i].unsent = false
	}
}

// unsent returns the tail as a new epoch would have to send it.
func (t *tail) unsent() tail {
	fresh := slices.Clone(*t)
	for i := range fresh {
		fresh[i].unsent = fresh[i].Text != ""
	}
	return fresh
}

// whole is the tail in its replace form.
func (t *tail) whole() (blocks []Block) {
	for _, section := range *t {
		if section.Text != "" {
			blocks = append(blocks, section.block)
		}
	}
	return blocks
}

// changes is the tail in its append form.
func (t *tail) changes(step int) (blocks []Block) {
	for _, section := range *t {
		if section.unsent {
			section.block.Label += fmt.Sprintf(", added at step %d", step)
			blocks = append(blocks, section.block)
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
