package cli

import (
	"strings"

	"transom/backend/event"
	"transom/backend/textfile"
)

const maxShownBytes = 300

func brief(text string) string { return textfile.Shorten(oneLine(text), maxShownBytes) }

func (p *progress) started(intent event.Intent) {
	switch {
	case intent.Command != "":
		p.line("$ %s", intent.Command)
	case intent.Effect == event.EffectCall:
		p.line("→ %s %s", oneLine(intent.Tool), brief(intent.Arguments))
	case intent.Address != "":
		p.line("→ %s", brief(intent.Address))
	}
}

func (p *progress) extension(payload event.Payload) {
	switch data := payload.(type) {
	case event.SkillLoaded:
		p.skill(data)
	case event.UserMessage:
		if data.Expansion != nil {
			p.skill(data.Expansion.Skill)
		}
	case event.HookRan:
		p.hook(data)
	}
}

func (p *progress) skill(loaded event.SkillLoaded) {
	if len(loaded.Allowed) > 0 {
		p.line("· Skill %s allows: %s", oneLine(loaded.Name), oneLine(strings.Join(loaded.Allowed, ", ")))
	}
}

func (p *progress) hook(ran event.HookRan) {
	mark := "·"
	if ran.Outcome != event.HookAnswered || ran.Decision == event.HookBlocked || ran.Decision == event.HookStopped {
		mark = "!"
	}
	p.line("%s %s (%s:%d, %d ms): %s", mark, oneLine(ran.Summary()), oneLine(ran.File), ran.Line, ran.DurationMs, brief(ran.Command))
	// The denial or the run's end that follows gives the reason for these.
	repeated := ran.Decision == event.HookStopped || ran.Decision == event.HookBlocked && ran.Event == "PreToolUse"
	if ran.Reason != "" && ran.Reason != ran.Message && !repeated {
		p.line("  %s", brief(ran.Reason))
	}
	if ran.Message != "" {
		p.line("  %s", oneLine(ran.Message))
	}
}
