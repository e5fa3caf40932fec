package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/store"
)

// found describes a search's hits, with the matches of each snippet in brackets.
func (r *rig) found(query string) string {
	r.t.Helper()
	search, err := r.SearchSessions(r.t.Context(), query, forever)
	r.Must(err)
	var lines []string
	for _, hit := range search.Hits {
		line := []string{hit.Title + ": "}
		for _, part := range hit.Snippet {
			if part.Match {
				part.Text = "[" + part.Text + "]"
			}
			line = append(line, part.Text)
		}
		lines = append(lines, strings.Join(line, ""))
	}
	return strings.Join(lines, "\n")
}

func TestSearchFindsTitlesAndTextWhateverTheCharacters(t *testing.T) {
	r := newRig(t, nil)
	add := func(dir, title string, payloads ...event.Payload) int64 {
		events, err := r.db.CreateSession(store.NewSessionID(), dir, title, 0, payloads...)
		r.Must(err)
		return events[len(events)-1].ID
	}
	add(r.Root(), "Café cart", event.UserMessage{Text: "hello"})
	said := add(r.Root(), "Said", event.UserMessage{Text: "hi"}, event.AssistantMessage{Text: `The cartTotal 购物车 => "NOT" ok`})
	add(r.Root(), "Read", event.ToolResult{Content: "func cart()"})
	add("/another", "Foreign cart", event.UserMessage{Text: "cart"})

	for query, want := range map[string]string{
		"CAR":           "Café cart: \n" + `Said: The [cart]Total 购物车 => "NOT" ok` + "\nRead: func [cart]()",
		"cafe":          "Café cart: ",
		"物车":            `Said: The cartTotal 购[物车] => "NOT" ok`,
		`"the NOT* (ok`: `Said: [The] cartTotal 购物车 => "[NOT]" [ok]`,
		"=>":            `Said: The cartTotal 购物车 [=>] "NOT" ok`,
		"%":             "", "hello OR func": "", " ": "",
	} {
		equal(t, r.found(query), want)
	}
	search, err := r.SearchSessions(t.Context(), "total", forever)
	r.Must(err)
	equal(t, search.Hits[0].EventID, said)
	_, err = r.SearchSessions(t.Context(), strings.Repeat("a ", 600), forever)
	r.ExpectError(err, "over 1000 bytes")

	for range 50 {
		add(r.Root(), "More", event.UserMessage{Text: "cart"})
	}
	search, err = r.SearchSessions(t.Context(), "cart", forever)
	r.Must(err)
	equal(t, fmt.Sprint(len(search.Hits), search.More, search.Indexing), "50 true false")
}
