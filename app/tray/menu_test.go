package tray

import (
	"slices"
	"testing"

	"transom/app/icon"
	"transom/app/phrases"
	"transom/app/presence"
)

func TestTheMenuListsEachRunAndTheIconShowsTheMostUrgent(t *testing.T) {
	rows, state := layOut([]*window{
		{report: presence.Report{Dir: "/old/shop", Runs: []presence.Run{{Title: "Fix\nthe\x00total", NeedsYou: true}}}},
		{report: presence.Report{Dir: "/new/shop", Runs: []presence.Run{{Title: "Add 100%s"}}}},
		{},
	}, phrases.English)
	var labels []string
	for _, each := range rows {
		labels = append(labels, each.label)
	}
	want := []string{"shop — old", indent + "Needs you: Fix the total", "shop — new", indent + "Working: Add 100%s", "Window without a folder"}
	if state != icon.NeedsYou || !slices.Equal(labels, want) {
		t.Fatalf("got state %d and %q", state, labels)
	}
}
