package agent

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/store"
	"transom/backend/tool"
	"transom/backend/workspace/workspacetest"
)

type noRules struct{ World }

func (noRules) Rules() (Rules, error) { return Rules{}, nil }

func runWith(t *testing.T, run func(context.Context) (tool.Result, error), count int) (results []event.ToolResult) {
	project := workspacetest.New(t, nil)
	db, err := store.Open(t.TempDir())
	project.Must(err)
	defer db.Close()
	log := session.NewLog(db, store.NewSessionID(), project.Root(), func(e event.Event) {
		if result, ok := e.Data.(event.ToolResult); ok {
			results = append(results, result)
		}
	})
	project.Must(log.Claim())
	defer log.Release()
	probe := tool.Define("probe", "", func(context.Context, tool.Session, struct{}) (tool.Action, error) {
		return tool.Action{Intent: event.Intent{Effect: event.EffectNone}, Run: run}, nil
	}).Parallel()
	agent := Agent{Stage: Stage{Tools: oneTool{tool: &probe}, World: noRules{}}, Log: log, Checker: noChecker{}, Gate: permission.NewGate(project.Workspace, db.Home(), db.Home())}
	project.Must(log.Append(event.LimitsObserved{Window: 16_000}))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	calls := make([]event.ToolCall, count)
	for i := range calls {
		calls[i].Name = "probe"
	}
	_, err = agent.runCalls(ctx, event.AssistantMessage{Calls: agent.withUsableIDs(calls)})
	project.Must(err)
	return results
}

func TestReadOnlyCallsRunTogether(t *testing.T) {
	var arrivals sync.WaitGroup
	arrivals.Add(3)
	allArrived := make(chan struct{})
	go func() { arrivals.Wait(); close(allArrived) }()

	results := runWith(t, func(ctx context.Context) (tool.Result, error) {
		arrivals.Done()
		select {
		case <-allArrived:
			return tool.Result{}, nil
		case <-ctx.Done():
			return tool.Result{}, ctx.Err()
		}
	}, 3)

	if len(results) != 3 || results[0].Outcome != event.OutcomeOK {
		t.Fatalf("the calls did not meet: %+v", results)
	}
}

func TestACrashingToolFailsOnlyItsCall(t *testing.T) {
	results := runWith(t, func(context.Context) (tool.Result, error) { panic("out of range") }, 1)
	if results[0].Outcome != event.OutcomeFailed || !strings.Contains(results[0].Content, "out of range") {
		t.Fatalf("got %+v", results[0])
	}
}

type oneTool struct {
	Tools
	tool *tool.Tool
}

func (o oneTool) Find(context.Context, string) *tool.Tool { return o.tool }

func (oneTool) Count(*tool.Tool, store.ToolUse) {}

type noChecker struct{ Checker }

func (noChecker) Watch(context.Context, event.Intent, Rules) func() []event.CodeError {
	return func() []event.CodeError { return nil }
}
