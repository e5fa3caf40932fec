package agent

import "context"

// TakeMessages moves the messages that wait for the next step into the history, through their hooks. It is for a run that takes no steps.
func (a *Agent) TakeMessages(ctx context.Context) error {
	_, _, err := a.screen(ctx, a.Log.State().Queue)
	return err
}
