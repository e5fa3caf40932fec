package xmltools

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

//go:embed instruction.md
var instruction string

const transcriptInstruction = "The conversation so far is one message, in which <transom-user> holds the user's words and tool results, " +
	"and <transom-assistant> your own replies. Write only your next reply, without these two tags."

func systemPrompt(system string, specs []event.ToolSpec, transcript bool) string {
	parts := []string{system}
	if len(specs) > 0 {
		parts = append(parts, strings.TrimSpace(instruction))
	}
	for _, spec := range specs {
		var entry strings.Builder
		entry.WriteString("## " + spec.Name + "\n" + spec.Description)
		readSchema(gjson.ParseBytes(spec.Parameters)).describe(&entry, "\n")
		parts = append(parts, entry.String())
	}
	if transcript {
		parts = append(parts, transcriptInstruction)
	}
	return paragraphs(parts...)
}

func (s *schema) describe(out *strings.Builder, lineStart string) {
	for _, field := range s.fields {
		out.WriteString(lineStart + "- " + field.name)
		if field.required {
			out.WriteString("*")
		}
		if kind := field.typeInWords(); kind != "string" && kind != "" {
			out.WriteString(" (" + kind + ")")
		}
		if field.description != "" {
			out.WriteString(": " + field.description)
		}
		inner := field
		for inner.items != nil {
			inner = inner.items
		}
		inner.describe(out, lineStart+"  ")
	}
}

func (s *schema) typeInWords() string {
	switch {
	case len(s.choices) > 0:
		return strings.Join(s.choices, " | ")
	case s.items != nil && s.items.kind != "":
		return "list of " + s.items.typeInWords()
	case s.kind == "array":
		return "list"
	}
	return s.kind
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
