// Package cli is the transom command. Its commands, flags, JSON and exit codes are a contract.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/alecthomas/kong"

	"transom/backend/config"
	"transom/backend/secret"
	"transom/backend/store"
)

const (
	exitDone        = 0
	exitError       = 1
	exitUsage       = 2
	exitNeedsUser   = 3
	exitInterrupted = 130
)

type commands struct {
	Open      openCommand      `cmd:"" default:"withargs" help:"Open the window; the word open may be left out."`
	Run       runCommand       `cmd:"" help:"Give the agent a request, without a window."`
	Sessions  sessionsCommand  `cmd:"" help:"List, search, rename, pin and delete sessions."`
	Context   contextCommand   `cmd:"" help:"Show what the model saw at a step."`
	Review    reviewCommand    `cmd:"" help:"List a session's changes by hunk, and keep or undo them."`
	Rewind    rewindCommand    `cmd:"" help:"Undo a session's changes from a step on."`
	Blame     blameCommand     `cmd:"" help:"Show which step wrote each line of a file."`
	Audit     auditCommand     `cmd:"" help:"List what a session changed, and who allowed it."`
	Export    exportCommand    `cmd:"" help:"Write a session as Markdown, HTML or JSON Lines."`
	Import    importCommand    `cmd:"" help:"Bring in exported sessions, or those of Claude Code and Codex."`
	Redact    redactCommand    `cmd:"" help:"Take a secret out of a session for good."`
	Init      initCommand      `cmd:"" help:"Write a TRANSOM.md for a project."`
	Task      taskCommand      `cmd:"" help:"List, show, approve and verify planned tasks."`
	Knowledge knowledgeCommand `cmd:"" help:"List and check a project's rules and components, and write docs from them."`
	Agents    agentsCommand    `cmd:"" help:"List the sub-agents, with their tools and models."`
	Worktree  worktreeCommand  `cmd:"" help:"List, merge and remove the worktrees in which agents worked."`
	Config    configCommand    `cmd:"" help:"Read and change settings."`
	Profile   profileCommand   `cmd:"" help:"List, add, remove and pick named connections to models."`
	Models    modelsCommand    `cmd:"" help:"List the provider's models, with windows, prices and abilities."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"List, add, remove and import MCP servers, and sign in to them."`
	Tools     toolsCommand     `cmd:"" help:"List the agent's tools, with their cost, calls, success rate and mean time."`
	Doctor    doctorCommand    `cmd:"" help:"Check the provider, the database, git, the sandbox and more, and say how to mend each."`
	Trust     trustCommand     `cmd:"" help:"Trust a folder: its settings file, MCP servers, hooks, skills and git's programs."`
	Serve     serveCommand     `cmd:"" help:"Offer the window's page to a browser on this machine."`
	Tray      trayCommand      `cmd:"" name:"tray-icon" hidden:""`
}

// failure ends the program with a code of its own. With no err, all has been said already.
type failure struct {
	code int
	err  error
}

func (f failure) Error() string { return fmt.Sprint(f.err) }
func (f failure) Unwrap() error { return f.err }

func usage(err error) error { return failure{code: exitUsage, err: err} }

// Main runs the command in args, and returns the exit code.
func Main(args []string) int {
	secret.LearnEnvironment(os.Getenv) // even an error about the arguments may quote one
	parser := kong.Must(&commands{},
		kong.Name("transom"),
		kong.Description("An IDE whose coding agent shows you what the model sees."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		err = usage(fmt.Errorf("%w. See `transom --help`.", err))
		if len(args) > 0 && args[0] == "run" && slices.Contains(args, "--json") {
			err = newReport(true, "").finish(err)
		}
	} else {
		if command.Command() != "tray-icon" {
			runtime.UnlockOSThread() // the tray library binds main to a thread, which would slow every switch of goroutine
		}
		err = command.Run()
	}
	if err == nil {
		return exitDone
	}
	failed, coded := errors.AsType[failure](err)
	if !coded {
		failed = failure{code: exitError, err: err}
	}
	if failed.err != nil {
		fmt.Fprintln(os.Stderr, "transom:", plain(failed.Error()))
	}
	return failed.code
}

func openStore() (*store.Store, error) {
	home, err := config.Home(os.Getenv)
	if err != nil {
		return nil, err
	}
	return store.Open(home)
}

// overrides are the flags that change settings for one process.
type overrides struct {
	Profile *string  `placeholder:"NAME" help:"Use a profile for this command."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"Set a setting for this command only. May be repeated."`
	Trust   bool     `help:"Trust the project's folder, and so apply its settings, MCP servers and hooks, for this command."`
}

func (o overrides) options() config.Options {
	if o.Profile != nil {
		o.Set = append(slices.Clip(o.Set), config.ActiveProfile.Key+"="+*o.Profile)
	}
	return config.Options{Getenv: os.Getenv, Flags: o.Set, Trust: o.Trust}
}

func (o overrides) config(db *store.Store) (*config.Config, error) {
	settings, err := config.New(db, o.options())
	if err != nil {
		return nil, usage(err)
	}
	return settings, nil
}
