package agent

import "context"

// Overseer is asked when the model would end its run. To send it back, it appends what the model should hear and says no.
type Overseer func(ctx context.Context, agent *Agent, lastWords string) (satisfied bool, err error)

func (a *Agent) satisfies(ctx context.Context, lastWords string) (bool, error) {
	for _, oversee := range a.Overseers {
		if oversee == nil {
			continue
		}
		if satisfied, err := oversee(ctx, a, lastWords); !satisfied || err != nil {
			return false, err
		}
	}
	return true, nil
}
