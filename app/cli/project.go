package cli

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/workspace"
)

// project is an engine with what it was made from.
type project struct {
	*engine.Engine
	db     *store.Store
	folder *workspace.Workspace
}

type deaf struct{}

func (deaf) Event(event.Event)     {}
func (deaf) Delta(event.Delta)     {}
func (deaf) Unsaved(string, error) {}

// withSession gives work the session with this id, or this beginning of one.
func withSession(name string, work func(*store.Store, store.SessionInfo) error) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	session, err := db.FindSession(name)
	if err != nil {
		return err
	}
	return work(db, session)
}

// inSession gives work the project of a session, wherever that is.
func inSession(name string, work func(p project, id string) error) error {
	return withSession(name, func(db *store.Store, session store.SessionInfo) error {
		return inProject(db, session.Dir, func(p project) error {
			p = p.of(session.ID)
			// This closes a run or a rewind whose process has died.
			if _, err := p.Load(session.ID, math.MaxInt64); err != nil {
				return err
			}
			return work(p, session.ID)
		})
	})
}

func inProject(db *store.Store, dir string, work func(project) error) error {
	settings, err := overrides{}.config(db)
	if err != nil {
		return err
	}
	folder, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	p := project{engine.New(engine.Options{Store: db, Config: settings, Workspace: folder, Listener: deaf{}, UserHome: config.UserHome()}), db, folder}
	defer p.Close()
	return asUsage(work(p))
}

// of is the project as seen from the folder in which a session works.
func (p project) of(id string) project {
	if side := p.Of(id); side.Root() != p.Root() {
		p.Engine, p.folder = side, p.folder.CopyAt(side.Root())
	}
	return p
}

// inProject gives work the project in dir, or in the current folder, as `transom run` would have it with these flags.
func (o overrides) inProject(dir string, work func(project) error) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	p, err := runCommand{Overrides: o}.newProject(db, cmp.Or(dir, "."), newReport(false, ""))
	if err != nil {
		return err
	}
	defer p.Close()
	return work(p)
}

// find returns the project's name for a path, which may be given as Transom prints it or from the current folder.
func (p project) find(given string, isKnown func(name string) bool) (name string, found bool) {
	if name = filepath.ToSlash(filepath.Clean(given)); isKnown(name) {
		return name, true
	}
	abs, err := filepath.Abs(given)
	if err != nil {
		return given, false
	}
	// The last part may be a link that is itself the change.
	dir, err := p.folder.Resolve(filepath.Dir(abs))
	name = p.folder.PathOf(filepath.Join(dir.Abs, filepath.Base(abs))).Name
	return name, err == nil && isKnown(name)
}

// show prints value as JSON, or else what write makes of it.
func show(asJSON bool, value any, write func(*page)) error {
	if asJSON {
		return printJSON(value)
	}
	var text page
	write(&text)
	_, err := os.Stdout.WriteString(plain(text.String()))
	return err
}

// pathCell keeps a name with a line break from passing for two files.
func pathCell(name string) string {
	if strings.ContainsAny(name, "\n\r\t") {
		return strconv.Quote(name)
	}
	return name
}

func (p *page) uncovered(all []event.Uncovered) {
	if len(all) > 0 {
		p.line("\nNo checkpoint covers these, so they stay as they are:")
	}
	for _, left := range all {
		p.line("  %s (%s)", pathCell(left.Path), left.Reason)
	}
}

func plural(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}
