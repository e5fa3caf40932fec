package transfer

import (
	"fmt"

	"transom/backend/event"
)

func (s *story) hook(ran event.HookRan) {
	class := "call"
	if ran.Outcome != event.HookAnswered || ran.Decision == event.HookBlocked || ran.Decision == event.HookStopped {
		class = "call failed"
	}
	s.fold(class, ran.Summary(), func() {
		s.code(fmt.Sprintf("%s:%d, %d ms", ran.File, ran.Line, ran.DurationMs), "", ran.Command)
		for _, part := range [][2]string{
			{"Reason", ran.Reason}, {"Message", ran.Message}, {"Your message", ran.Prompt},
			{"New arguments", ran.Arguments}, {"Told to the agent", ran.Context}, {"Output", ran.Output},
		} {
			if part[1] != "" {
				s.code(part[0], "", part[1])
			}
		}
	})
}
