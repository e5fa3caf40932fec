package session

import (
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/textfile"
)

const (
	maxTitleLength = 80
	// titleSource is how much of a message's beginning can matter to its title.
	titleSource = 4096
)

// titleFrom returns a title for the first message or command.
func titleFrom(payloads []event.Payload) string {
	for _, payload := range payloads {
		switch data := payload.(type) {
		case event.CommandRan:
			return TitleOf(data.Command)
		case event.ContestStarted:
			return TitleOf(data.Request)
		case event.MessageQueued:
			return TitleOf(withoutExcerptIDs(event.UserMessage{Text: data.Text, Mentions: data.Mentions}))
		case event.UserMessage:
			return TitleOf(withoutExcerptIDs(data))
		}
	}
	return ""
}

func withoutExcerptIDs(message event.UserMessage) string {
	text := message.Text
	for _, mention := range message.Mentions {
		if mention.Kind == event.MentionExcerpt {
			text = strings.ReplaceAll(text, mention.Written, "@"+mention.Label)
		}
	}
	return text
}

// TitleOf returns the first line of a text that says something, without Markdown's marks, and cut between words.
func TitleOf(text string) string {
	text = textfile.Cut(strings.TrimSpace(secret.Scrub(text)), titleSource)
	line := OneLine(text)
	for candidate := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(candidate), "```") && strings.ContainsFunc(candidate, unicode.IsLetter) {
			line = unmarked(OneLine(candidate))
			break
		}
	}
	title := []rune(line)
	if len(title) <= maxTitleLength {
		return line
	}
	line = string(title[:maxTitleLength-1])
	if space := strings.LastIndexByte(line, ' '); space > len(line)/2 {
		line = strings.TrimRight(line[:space], ",;:")
	}
	return line + "…"
}

func unmarked(line string) string {
	for {
		mark, rest, found := strings.Cut(line, " ")
		if !found || strings.Trim(mark, "#>*-") != "" {
			break
		}
		line = rest
	}
	if inner, bold := strings.CutPrefix(line, "**"); bold && strings.Count(inner, "**") == 1 {
		return strings.Replace(inner, "**", "", 1)
	}
	return line
}

// OneLine puts a single space for each stretch of spaces and control characters.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\uFEFF'
	}), " ")
}
