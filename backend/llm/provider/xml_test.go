package provider

import (
	"testing"

	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestCheckPassesWithAServerThatRefusesTools(t *testing.T) {
	server, err := scripted.Start(scripted.Say("OK"))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.Refuse(scripted.Refusals{Tools: true})
	if err := Check(t.Context(), llm.Config{BaseURL: server.URL, Model: scripted.Model}); err != nil {
		t.Fatal(err)
	}
	if requests := server.Requests(); len(requests) != 2 || len(requests[1].Tools) != 0 {
		t.Fatalf("got %+v", requests)
	}
}
