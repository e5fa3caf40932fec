// Package doctor checks what Transom depends on, and says how to mend each part.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
)

// Status is a check's verdict. Transom works in spite of a warning.
type Status string

// The verdicts.
const (
	OK   Status = "ok"
	Warn Status = "warn"
	Fail Status = "fail"
)

// Finding is the result of one check.
type Finding struct {
	Check  string `json:"check"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

// Options say what to check.
type Options struct {
	Dir    string
	Config config.Options
	// FindDesktop returns the window's program.
	FindDesktop func() (string, error)
	// UserHome holds the user's .claude and .agents, or is empty.
	UserHome string
	// Hooks lists the project's hooks and the user's, and runs none.
	Hooks func(*store.Store, *config.Config) (Listing, error)
}

// Examine runs every check. One that fails holds up none of the others.
func Examine(ctx context.Context, options Options) []Finding {
	db, closeDatabase, database := checkDatabase(options.Config.Getenv)
	defer closeDatabase()
	settings, values, valid := checkSettings(db, options)
	checks := []func() []Finding{
		func() []Finding { return []Finding{valid} },
		func() []Finding { return checkProvider(ctx, values) },
		func() []Finding { return []Finding{database, checkKeychain(ctx, settings)} },
		func() []Finding { return []Finding{checkGit(ctx), checkSandbox(values), checkShell(ctx)} },
		func() []Finding { return []Finding{checkLanguageServers(ctx, values, options.Dir)} },
		func() []Finding { return checkExtensions(ctx, db, settings, options) },
		func() []Finding { return []Finding{checkTesseract(ctx)} },
		func() []Finding { return checkOptional(options.FindDesktop) },
	}
	findings := make([][]Finding, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() { findings[i] = check() })
	}
	running.Wait()
	all := slices.Concat(findings...)
	for i := range all {
		all[i].Detail, all[i].Remedy = secret.Scrub(all[i].Detail), secret.Scrub(all[i].Remedy)
	}
	return all
}

// failed takes the remedy from the error, if that has one.
func failed(check string, err error, remedy string) Finding {
	if problem, ok := errors.AsType[*event.Problem](err); ok {
		return Finding{check, Fail, problem.Cause, problem.Remedy}
	}
	return Finding{check, Fail, err.Error(), remedy}
}

// checkDatabase gives an empty database in place of one that can't be opened, so that the environment's settings can still be tried.
func checkDatabase(getenv func(string) string) (db *store.Store, done func(), finding Finding) {
	const check = "database"
	home, err := config.Home(getenv)
	if err == nil {
		db, err = store.Open(home)
	}
	if err != nil {
		finding = failed(check, err, "Check the folder's owner and free space. If transom.db is damaged, move it and its -wal file aside to start afresh.")
		scratch, err := os.MkdirTemp("", "transom-doctor-")
		if err != nil {
			return nil, func() {}, finding
		}
		db, _ = store.Open(scratch) // without one, the settings go unchecked
		return db, func() {
			if db != nil {
				_ = db.Close()
			}
			_ = os.RemoveAll(scratch)
		}, finding
	}
	done = func() { _ = db.Close() }
	health, err := db.Check()
	if err != nil {
		return db, done, Finding{
			check, Fail, fmt.Sprintf("The database in %s can't be relied on: %v.", db.Home(), err),
			"Check the folder's owner and free space. If it is damaged, export the sessions that still open, then move transom.db and its -wal file aside.",
		}
	}
	return db, done, Finding{Check: check, Status: OK, Detail: fmt.Sprintf("Sound and writable: format %d, %.1f MB, in %s.", health.Format, float64(health.Bytes)/1e6, db.Home())}
}

// checkSettings returns no values if a run would be refused.
func checkSettings(db *store.Store, options Options) (*config.Config, *config.Values, Finding) {
	const check, remedy = "settings", "Mend that value; `transom config list` shows where each comes from."
	if db == nil {
		return nil, nil, Finding{check, Warn, "Not checked, since there is no database.", "Mend the database first."}
	}
	settings, err := config.New(db, options.Config)
	if err != nil {
		plain, _ := config.New(db, config.Options{Getenv: withoutSettings(options.Config.Getenv)}) // it then has nothing to refuse
		return plain, nil, failed(check, err, "Mend or unset that variable or flag.")
	}
	values, err := settings.Resolve(config.Scope{Dir: options.Dir})
	if err == nil {
		err = values.Check()
	}
	switch {
	case err != nil:
		return settings, nil, failed(check, err, remedy)
	case values.ProjectFile != nil && !values.ProjectFile.Trusted:
		return settings, values, Finding{check, Warn, config.ProjectFileName + " is not trusted, so it does not apply.", "Review it with `transom trust --show`, then run `transom trust`."}
	}
	return settings, values, Finding{Check: check, Status: OK, Detail: "All values are valid. The profile is " + values.ProfileName() + "."}
}

func withoutSettings(getenv func(string) string) func(string) string {
	return func(name string) string {
		if slices.ContainsFunc(config.Definitions, func(d *config.Definition) bool { return d.Env == name }) {
			return ""
		}
		return getenv(name)
	}
}
