package transfer

import (
	"context"
	"time"

	"transom/backend/config"
	"transom/backend/store"
)

// LearnKey makes the session's key known before an export, in case only the keychain has it. One that stays locked is not waited for.
func LearnKey(ctx context.Context, settings *config.Config, session store.SessionInfo) {
	const patience = 2 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if values, err := settings.Resolve(config.Scope{Dir: session.Dir, Session: session.ID}); err == nil {
		_, _ = values.Secret(ctx) // a key that can't be read is not known
	}
}
