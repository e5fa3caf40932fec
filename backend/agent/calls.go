package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"transom/backend/event"
	"transom/backend/tool"
	"transom/backend/tool/toolsearch"
)

const maxParallelCalls = 8

var errCutOff = errors.New("your reply reached the limit on output tokens inside this call, so it was not run. Do the work in smaller calls, such as a short file_write and then patches")

// call is one tool call on its way from the model to its result.
type call struct {
	event.ToolCall
	agent  *Agent
	tool   *tool.Tool // nil if the model made the name up
	cut    bool
	limits tool.Limits
	batch  []event.ToolCall

	rules  Rules
	action tool.Action
	// ruling is who decided on the call, and note what the user said with that.
	ruling event.Ruling
	note   string
	result event.ToolResult
	// guards are the hooks that ran before it, and rewriting tells the model of the arguments that they gave it.
	guards    hookRuns
	rewriting string
}

// runCalls runs neighbouring read-only calls together, and every other call alone, in order. With an error it returns those that ended.
func (a *Agent) runCalls(ctx context.Context, reply event.AssistantMessage) ([]*call, error) {
	rules, err := a.World.Rules()
	if err != nil {
		return nil, err
	}
	budget := a.budget()
	limits := tool.Limits{ResultBytes: budget.ResultBytes(len(reply.Calls)), NotebookBytes: budget.NotebookBytes(), SpillDir: a.SpillDir, PatchEcho: rules.PatchEcho}
	calls := make([]*call, len(reply.Calls))
	for i, written := range reply.Calls {
		inner := toolsearch.Unwrap(written)
		calls[i] = &call{ToolCall: inner, agent: a, tool: a.toolNamed(ctx, inner.Name), limits: limits}
	}
	calls[len(calls)-1].cut = reply.Finish == event.FinishLength

	for rest := calls; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[0].readOnly() && rest[size].readOnly() {
			size++
		}
		if err := runBatch(ctx, rest[:size]); err != nil {
			return slices.DeleteFunc(calls, func(c *call) bool { return c.result.Outcome == "" }), err
		}
		rest = rest[size:]
	}
	return calls, nil
}

// runBatch admits calls one by one, so the user faces one question at a time, and starts each once admitted.
func runBatch(ctx context.Context, batch []*call) error {
	var running errgroup.Group
	together, limit := make([]event.ToolCall, len(batch)), maxParallelCalls
	for i, c := range batch {
		if together[i], c.batch = c.ToolCall, together; c.tool != nil && c.tool.Delegates {
			limit++
		}
	}
	running.SetLimit(limit)
	for _, c := range batch {
		admitted, err := c.admit(ctx)
		if err != nil {
			return errors.Join(err, running.Wait())
		}
		if admitted {
			running.Go(func() error { return c.run(ctx) })
		}
	}
	return running.Wait()
}

func (c *call) readOnly() bool { return c.tool != nil && c.tool.ReadOnly }

// admit prepares the call and takes it through the gate. A call that is turned away has its result.
func (c *call) admit(ctx context.Context) (admitted bool, err error) {
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	// An answer to an earlier call may have added a rule.
	if c.rules, err = c.agent.World.Rules(); err != nil {
		return false, err
	}
	fault := c.prepare(ctx)
	if fault == nil {
		if err := c.guard(ctx); err != nil {
			return false, err
		}
	}
	if c.rewriting != "" {
		fault = c.prepare(ctx)
	}
	if fault != nil {
		return false, c.finish(event.ToolResult{Outcome: event.OutcomeFailed, Content: errorText(fault)})
	}
	allowed, err := c.askGate(ctx)
	switch {
	case err != nil:
		return false, err
	case !allowed:
		return false, cmp.Or(c.finish(event.ToolResult{Outcome: event.OutcomeDenied, Content: c.denial(), Ruling: &c.ruling, Intent: &c.action.Intent}), c.guards.ending())
	}
	return true, c.agent.Log.Append(event.ToolStarted{CallID: c.ID, Intent: c.action.Intent, Ruling: &c.ruling})
}

func (c *call) prepare(ctx context.Context) (err error) {
	defer recoverInto(&err)
	switch {
	case c.cut:
		return errCutOff
	case c.Fault != "":
		return errors.New(c.Fault)
	case c.tool == nil:
		return c.agent.noSuchTool(c.Name)
	}
	c.action, err = c.tool.Prepare(ctx, callSession{c.agent, c.ID, c.limits, c.rules, c.batch}, c.Arguments)
	c.action.Intent.Tool = c.tool.Spec.Name
	return err
}

// run carries out an admitted call. Its error ends the run.
func (c *call) run(ctx context.Context) error {
	var result tool.Result
	caused := c.agent.Checker.Watch(ctx, c.action.Intent, c.rules)
	span, err := c.beginCheckpoint(ctx)
	started := time.Now()
	if err == nil {
		result, err = c.act(ctx)
	}
	finished := event.ToolResult{Outcome: event.OutcomeOK, Content: result.Content, Display: result.Display, DurationMs: time.Since(started).Milliseconds()}
	fatal := c.endCheckpoint(span)
	switch {
	case ctx.Err() != nil && (err != nil || result.Failed):
		finished.Outcome, finished.Content = event.OutcomeCancelled, strings.TrimSpace("Stopped by the user.\n"+result.Content)
	case errors.Is(err, errNobodyToAsk):
		finished.Outcome, finished.Content = event.OutcomeCancelled, "The run paused for the user. Their answer is their next message."
		finished.Display, fatal = event.Display{}, err
	case err != nil:
		finished.Outcome, finished.Content, finished.Display = event.OutcomeFailed, errorText(err), event.Display{}
	case result.Failed:
		finished.Outcome = event.OutcomeFailed
	}
	if result.Pause != nil && fatal == nil {
		fatal = result.Pause
	}
	c.showPictures(ctx, &finished, result.Pictures)
	fatal = cmp.Or(fatal, c.review(ctx, &finished))
	c.tellErrors(&finished, caused())
	if c.note != "" {
		finished.Content += "\nThe user allowed this call, and says: " + c.note
	}
	return errors.Join(c.finish(finished), fatal)
}

func (c *call) act(ctx context.Context) (result tool.Result, err error) {
	defer recoverInto(&err)
	return c.action.Run(ctx)
}

func (c *call) finish(result event.ToolResult) error {
	result.CallID = c.ID
	result.Content = tool.Fit(c.limits, result.Content+c.rewriting)
	if result.Display.Summary == "" {
		result.Display.Summary = c.summary()
	}
	c.result = result
	c.count(result)
	return c.agent.Log.Append(result)
}

func errorText(err error) string { return "Error: " + strings.TrimSuffix(err.Error(), ".") + "." }

// recoverInto keeps a fault in one tool from taking the window and its other sessions down.
func recoverInto(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("the tool crashed (%v). This is a fault in Transom; try another way", fault)
	}
}
