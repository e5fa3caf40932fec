package session

import (
	"reflect"
	"testing"

	"transom/backend/event"
)

func TestTheNotebookFoldersAndSeenFilesGoBackWithTheConversation(t *testing.T) {
	log := Rehearse(nil)
	_ = log.Append(event.NotebookUpdated{Content: "early"}, event.FileSeen{Path: "a", Version: "1"},
		event.RequestSent{Step: 2}, event.NotebookUpdated{Content: "late"}, event.FileSeen{Path: "a", Version: "2"}, event.DirectoryToggled{Path: "src", Open: true},
		event.Rewound{From: 3, Conversation: true, Notice: "a still has later changes"})
	state := log.State()
	if state.Notebook != "early" || state.Seen[0].Version != "1" || len(state.OpenDirs) > 0 || state.Steps != 2 || state.EpochEnded == "" {
		t.Fatalf("after the rewind: %+v", state)
	}
	if told := state.Telling(); !reflect.DeepEqual(told, []event.Payload{event.AgentTold{Text: "a still has later changes"}}) {
		t.Fatalf("the model is told %v", told)
	}

	_ = log.Append(event.Rewound{Undoes: 7, From: 7, Conversation: true})
	if state = log.State(); state.Notebook != "late" || state.Seen[0].Version != "2" || len(state.OpenDirs) != 1 || state.Telling() != nil {
		t.Fatalf("after undoing the rewind: %+v", state)
	}
}
