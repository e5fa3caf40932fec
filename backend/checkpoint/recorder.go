package checkpoint

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"transom/backend/event"
	"transom/backend/store"
)

// These are in a project's folder, beside its baseline.
const (
	lockFile      = "lock"
	pinsFile      = "written"
	journalFolder = "calls"
)

// lastScanTime is how long Close spends on what jobs have changed. What it misses, the next scan finds.
const lastScanTime = 2 * time.Second

// Options are a recorder's parts.
type Options struct {
	Store *store.Store
	// Root is the project's real path.
	Root string
	// HasJob reports whether a session has a background job running. It is called from any goroutine.
	HasJob func(session string) bool
}

// Recorder takes the checkpoints of one project. It is safe for concurrent use, also beside other processes.
type Recorder struct {
	options  Options
	limits   limits
	folder   string
	journals journals
	pins     pins

	life       context.Context
	stop       context.CancelFunc
	starting   sync.Mutex // orders new background work against Close
	background sync.WaitGroup
	warm       sync.Once
	// waiting counts those who wait for a scan, and sweeping the user's writes that may change anything.
	waiting, sweeping atomic.Int32
	told              sync.Map

	// turn guards the rest.
	turn     chan struct{}
	baseline baseline
	indexes  indexes
	jobs     map[string]*journal
	// ownFolder is Transom's data as a scan would name it, and userHome the real path of the user's home.
	ownFolder, userHome string
}

// NewRecorder touches no file. The recorder must be closed.
func NewRecorder(options Options) *Recorder {
	folder := filepath.Join(options.Store.Home(), projectsFolder, shortHash(options.Root))
	r := &Recorder{
		options: options, limits: defaultLimits, folder: folder, journals: journals(filepath.Join(folder, journalFolder)),
		pins: pins{file: filepath.Join(folder, pinsFile)}, baseline: baseline{file: filepath.Join(folder, baselineFile)},
		turn: make(chan struct{}, 1), jobs: map[string]*journal{},
	}
	r.life, r.stop = context.WithCancel(context.Background())
	return r
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func (r *Recorder) locate() {
	if r.ownFolder != "" {
		return
	}
	home, _ := filepath.EvalSymlinks(r.options.Store.Home())
	r.ownFolder = relative(r.options.Root, home)
	if home, err := os.UserHomeDir(); err == nil {
		r.userHome, _ = filepath.EvalSymlinks(home)
	}
}

func (r *Recorder) hasJob(session string) bool {
	return r.options.HasJob != nil && r.options.HasJob(session)
}

func (r *Recorder) inBackground(work func()) {
	r.starting.Lock()
	defer r.starting.Unlock()
	if r.life.Err() == nil {
		r.background.Go(work)
	}
}

// Close stops the work in the background.
func (r *Recorder) Close() {
	r.starting.Lock()
	r.stop()
	r.starting.Unlock()
	r.background.Wait()

	r.turn <- struct{}{}
	hadJobs := len(r.jobs) > 0
	<-r.turn
	if hadJobs {
		ctx, cancel := context.WithTimeout(context.Background(), lastScanTime)
		defer cancel()
		_ = r.exclusively(ctx, func() error { return r.update(ctx) })
	}

	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	for _, job := range r.jobs {
		job.abandon()
	}
	clear(r.jobs)
	r.baseline.close()
}

func (r *Recorder) update(ctx context.Context) error {
	_, err := r.checkpoint(ctx, nil)
	return err
}

// Warm begins the first checkpoint in the background, once. A failure shows when a command needs the checkpoint.
func (r *Recorder) Warm() {
	r.warm.Do(func() {
		r.inBackground(func() {
			if r.exclusively(r.life, func() error { return r.update(r.life) }) == nil {
				r.prune()
			}
		})
	})
}

// Forget wipes the copies of contents that are no longer on disk. It costs a scan if the project has a baseline.
func (r *Recorder) Forget() error {
	if found, err := lstat(r.baseline.file); found.form == noForm {
		return err
	}
	return r.await(context.Background(), func(ctx context.Context) error {
		if err := r.update(ctx); err != nil {
			return err
		}
		return r.baseline.purge()
	})
}

// Uncovered names what the checkpoints leave out.
func (r *Recorder) Uncovered(ctx context.Context) ([]event.Uncovered, error) {
	paths := map[string]reason{}
	err := r.await(ctx, func(ctx context.Context) error {
		if err := r.update(ctx); err != nil {
			return err
		}
		switch root := r.baseline.roots[project]; {
		case root.omitted != none:
			paths[project] = root.omitted
		case r.isWholeDisk():
			paths[project] = wholeDisk
		default:
			root.folder.each(project, func(path string, f *folder) {
				for i := range f.entries {
					if e := &f.entries[i]; e.omitted != none && e.omitted != gitData {
						paths[join(path, e.name)] = e.omitted
					}
				}
			})
		}
		return nil
	})
	return summarize(paths), err
}
