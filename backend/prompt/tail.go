package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"transom/backend/event"
	"transom/backend/tag"
)

const (
	hintSection = "hint"
	emptiedText = "(now empty)"
)

func tagged(name, path, text string) string {
	attribute := ""
	if path != "" {
		attribute = " path=" + strconv.Quote(tag.Escape(path))
	}
	return fmt.Sprintf("<transom-%s%s>\n%s\n</transom-%[1]s>", name, attribute, tag.Escape(text))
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
