package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/workspace"
)

const maxSuggestions = 2000

// suggestionKinds are in the protocol's order, by the names of the editor's icons.
var suggestionKinds = strings.Fields(`text text method function class property variable class interface namespace property constant
	constant enum keyword text constant text variable text constant constant class property keyword type`)

// CodeSuggestion is one way to go on at a position.
type CodeSuggestion struct {
	Label  string `json:"label"`
	Filter string `json:"filter"`
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	// Documentation is Markdown.
	Documentation string `json:"documentation"`
	Text          string `json:"text"`
	Snippet       bool   `json:"snippet"`
	// Start is where Text goes, if the server says.
	Start *CodePosition `json:"start"`
	// Edits go with it, such as an import.
	Edits []CodeEdit `json:"edits"`
	// Unresolved is for Resolve, and empty if the server has no more to tell.
	Unresolved string `json:"unresolved"`
}

// CodeSuggestions are best first. Incomplete says to ask again as the user types on.
type CodeSuggestions struct {
	Items      []CodeSuggestion `json:"items"`
	Incomplete bool             `json:"incomplete"`
}

// Complete returns what could be typed at a position. Trigger is the character that called for it, if one did.
func (m *Manager) Complete(ctx context.Context, file workspace.Path, at CodePosition, trigger string) (CodeSuggestions, error) {
	result := CodeSuggestions{Items: []CodeSuggestion{}}
	t, err := m.target(ctx, file)
	if err != nil {
		return result, err
	}
	cause := object{"triggerKind": 1}
	if trigger != "" {
		cause = object{"triggerKind": 2, "triggerCharacter": trigger}
	}
	answer, err := t.ask(ctx, "completion", "completionProvider", object{"position": at.wire(), "context": cause})
	if answer.IsObject() {
		answer, result.Incomplete = answer.Get("items"), answer.Get("isIncomplete").Bool()
	}
	type ranked struct {
		rank string
		item gjson.Result
	}
	var all []ranked
	for _, item := range answer.Array() {
		all = append(all, ranked{firstOf(item, "sortText", "label").Str, item})
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return strings.Compare(a.rank, b.rank) })
	result.Incomplete = result.Incomplete || len(all) > maxSuggestions
	resolves := t.offers("completionProvider.resolveProvider")
	for _, each := range all[:min(len(all), maxSuggestions)] {
		suggestion := readSuggestion(each.item)
		if resolves {
			suggestion.Unresolved = each.item.Raw
		}
		result.Items = append(result.Items, suggestion)
	}
	return result, err
}

// Resolve returns a suggestion with its documentation and edits, which some servers work out only when asked.
func (m *Manager) Resolve(ctx context.Context, file workspace.Path, unresolved string) (CodeSuggestion, error) {
	if !gjson.Valid(unresolved) {
		return CodeSuggestion{}, errors.New("That is not a suggestion of a language server.")
	}
	t, err := m.target(ctx, file)
	if err != nil {
		return CodeSuggestion{}, err
	}
	answer, err := t.call(ctx, "completionItem/resolve", json.RawMessage(unresolved))
	return readSuggestion(answer), err
}

func readSuggestion(item gjson.Result) CodeSuggestion {
	label := item.Get("label").Str
	suggestion := CodeSuggestion{
		Label: label, Filter: cmp.Or(item.Get("filterText").Str, label), Kind: nameOfKind(suggestionKinds, item), Detail: item.Get("detail").Str,
		Documentation: markdown(item.Get("documentation")), Text: firstOf(item, "textEdit.newText", "insertText", "label").Str,
		Snippet: item.Get("insertTextFormat").Int() == 2, Edits: readEdits(item.Get("additionalTextEdits")),
	}
	if replaced := firstOf(item, "textEdit.range", "textEdit.insert"); replaced.Exists() {
		suggestion.Start = new(readRange(replaced).Start)
	}
	return suggestion
}
