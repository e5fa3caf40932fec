package undo

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/workspace/workspacetest"
)

// stage is a project with a session that is made up, with no agent.
type stage struct {
	workspacetest.Project
	db      *store.Store
	session string
	head    int64
	steps   int
}

func newStage(b *testing.B) *stage {
	s := &stage{Project: workspacetest.New(b, nil)}
	var err error
	s.db, err = store.Open(b.TempDir())
	s.Must(err)
	b.Cleanup(func() { s.db.Close() })
	return s
}

func (s *stage) project() *Project {
	return New(Options{
		Store: s.db, Workspace: s.Workspace, HasJob: func(string) bool { return false },
		ByUser:    func(_ []string, write func() error) error { return write() },
		Uncovered: func(context.Context) ([]event.Uncovered, error) { return nil, nil },
	})
}

func (s *stage) ID() string { return s.session }

func (s *stage) Append(payloads ...event.Payload) error {
	events, err := s.db.Append(s.session, s.head, payloads...)
	if err == nil {
		s.head = events[len(events)-1].ID
	}
	return err
}

func (s *stage) startSession() {
	s.session, s.steps = store.NewSessionID(), 0
	events, err := s.db.CreateSession(s.session, s.Root(), "Work", 0, event.UserMessage{Text: "Work."})
	s.Must(err)
	s.head = events[0].ID
}

// step records a command that adds a line to each file.
func (s *stage) step(names ...string) {
	s.steps++
	var changes []checkpoint.Change
	var contents [][]byte
	for _, name := range names {
		before, err := os.ReadFile(s.Abs(name))
		if err != nil {
			before = fmt.Appendf(nil, "package p\n\n// %s\nfunc f() {\n\treturn\n}\n", name)
		}
		after := fmt.Sprintf("%s// Step %d of %s.\n", before, s.steps, s.session)
		s.Write(name, after)
		s.Must(os.Chtimes(s.Abs(name), time.Time{}, time.Now().Add(-time.Minute)))
		contents = append(contents, before, []byte(after))
		changes = append(changes, checkpoint.Change{
			Path:   name,
			Before: checkpoint.State{Kind: checkpoint.File, Blob: hashOf(before), Mode: 0o644},
			After:  checkpoint.State{Kind: checkpoint.File, Blob: hashOf([]byte(after)), Mode: 0o644},
		})
	}
	s.Must(s.db.PutBlobs(contents))
	set, err := checkpoint.Save(s.db, changes)
	s.Must(err)
	id := fmt.Sprint("call", s.steps)
	s.Must(s.Append(event.RequestSent{Step: s.steps}, event.ToolStarted{CallID: id}, event.FilesChanged{CallID: id, Changes: set}, event.ToolResult{CallID: id}))
}

func (s *stage) review(b *testing.B, p *Project, files int) {
	review, err := p.Review(b.Context(), s.session)
	if err != nil || len(review.Files) != files {
		b.Fatalf("the review has %d files (%v), want %d", len(review.Files), err, files)
	}
}

func BenchmarkLongSessions(b *testing.B) {
	s := newStage(b)
	for range 200 {
		s.startSession()
		s.step("shared.go")
		for range 24 {
			s.step("own/" + s.session)
		}
	}
	s.startSession()
	for step := range 1000 {
		s.step(fmt.Sprintf("file%d.go", step%100))
	}
	b.Run("review again after 1000 steps", func(b *testing.B) {
		p := s.project()
		for s.review(b, p, 100); b.Loop(); {
			s.review(b, p, 100)
		}
	})
	b.Run("blame a file of 200 sessions", func(b *testing.B) {
		for b.Loop() {
			if spans, err := s.project().Blame("shared.go"); err != nil || len(spans) != 200 {
				b.Fatalf("%d spans (%v), want 200", len(spans), err)
			}
		}
	})
}

func BenchmarkAStepOf50000Files(b *testing.B) {
	s, names := newStage(b), make([]string, 50_000)
	for i := range names {
		names[i] = fmt.Sprintf("folder%d/file%d.go", i/100, i)
	}
	s.startSession()
	s.step(names...)
	var p *Project
	b.Run("first review", func(b *testing.B) {
		for b.Loop() {
			p = s.project()
			s.review(b, p, len(names))
		}
	})
	b.Run("review again", func(b *testing.B) {
		for b.Loop() {
			s.review(b, p, len(names))
		}
	})
	b.Run("rewind", func(b *testing.B) {
		request := RewindRequest{Step: 1, Files: true}
		for b.Loop() {
			plan, err := p.Rewind(b.Context(), s, request)
			if err != nil || len(plan.Files) != len(names) {
				b.Fatalf("%d files went back (%v)", len(plan.Files), err)
			}
			request.Undoes = plan.EventID
		}
	})
}
