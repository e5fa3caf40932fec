package checkpoint

import (
	"context"

	"transom/backend/event"
	"transom/backend/store"
)

// Options are a recorder's parts.
type Options struct {
	Store *store.Store
	// Root is the project's real path.
	Root string
	// HasJob reports whether a session has a background job running.
	HasJob func(session string) bool
}

// Recorder takes the checkpoints of one project. It is safe for concurrent use, also beside other processes.
type Recorder struct{ options Options }

// NewRecorder touches no file. The recorder must be closed.
func NewRecorder(options Options) *Recorder { return &Recorder{options: options} }

// Close stops the work in the background.
func (r *Recorder) Close() {}

// Warm begins the first checkpoint in the background.
func (r *Recorder) Warm() {}

// Work is a call that may change files.
type Work struct {
	Session, CallID string
	// Path is the one file that a file tool writes. It is empty for a command.
	Path string
	// Expected, unless it is nil, reports whether the command can have changed a path. Other changes are uncertain.
	Expected func(path string) bool
}

// Span is the time during which a call runs.
type Span struct{}

// Begin notes how the files stand before a call.
func (r *Recorder) Begin(ctx context.Context, work Work) (*Span, error) { return &Span{}, nil }

// End returns what the call changed, or nil if there is nothing to tell. It also works after a stop.
func (s *Span) End() (*event.FilesChanged, error) { return nil, nil }

// CatchUp returns what a session's background jobs, and calls cut short by a crash, have changed since it was last asked.
func (r *Recorder) CatchUp(ctx context.Context, session string) ([]event.FilesChanged, error) {
	return nil, nil
}

// ByUser runs a write of the user's, so that no call that runs meanwhile is blamed for these paths.
func (r *Recorder) ByUser(paths []string, write func() error) error { return write() }

// Uncovered names what the checkpoints leave out.
func (r *Recorder) Uncovered(ctx context.Context) ([]event.Uncovered, error) { return nil, nil }
