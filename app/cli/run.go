package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/workspace"
)

type runCommand struct {
	Prompt         []string  `arg:"" optional:"" help:"The request, or a / command; a last - adds the standard input. With --resume or --fork it may be left out."`
	Dir            string    `help:"The project's folder; by default the current one, or that of the session."`
	PermissionMode string    `placeholder:"MODE" help:"What the agent may do without asking: read-only, ask, edits or auto."`
	JSON           bool      `help:"Print one event a line, and last the result."`
	Resume         *string   `xor:"session" placeholder:"ID" help:"Go on with a session."`
	Fork           *string   `xor:"session" placeholder:"ID" help:"Go on in a copy of a session."`
	Overrides      overrides `embed:""`
}

func (c runCommand) Run() error {
	report := newReport(c.JSON, c.repeatedFlags())
	err := c.run(report)
	return report.finish(err)
}

// repeatedFlags are those that a resumed run needs in order to go on as this one did.
func (c runCommand) repeatedFlags() (flags string) {
	if c.PermissionMode != "" {
		flags += " --permission-mode " + quoted(c.PermissionMode)
	}
	for _, pair := range c.Overrides.Set {
		key, _, _ := strings.Cut(pair, "=")
		if definition, err := config.Lookup(key); err == nil && definition.Kind == config.KindSecret {
			pair = key + "=YOUR_KEY"
		}
		flags += " --set " + quoted(pair)
	}
	if c.Overrides.Trust {
		flags += " --trust"
	}
	return flags
}

func quoted(word string) string {
	if strings.ContainsAny(word, " \t'\"`$&|;<>()*?[]{}#~!\\") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

func (c runCommand) prompt() (string, error) {
	words := slices.Clone(c.Prompt)
	if last := len(words) - 1; last >= 0 && words[last] == "-" {
		input, err := argumentOrStdin("-")
		return strings.TrimPrefix(strings.Join(words[:last], " ")+"\n\n"+input, "\n\n"), err
	}
	return strings.Join(words, " "), nil
}

func (c runCommand) run(report *report) error {
	prompt, err := c.prompt()
	if err != nil {
		return err
	}
	earlier := cmp.Or(c.Resume, c.Fork)
	if strings.TrimSpace(prompt) == "" && (earlier == nil || len(c.Prompt) > 0) {
		return usage(errors.New(`The request is empty. Write it as: transom run "fix the failing test"`))
	}
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()

	origin := store.SessionInfo{ID: store.NewSessionID(), Dir: "."}
	if earlier != nil {
		if origin, err = db.FindSession(*earlier); err != nil {
			return err
		}
	}
	agent, err := c.newEngine(db, cmp.Or(c.Dir, origin.Dir), report)
	if err != nil {
		return err
	}
	defer agent.Close()
	id := origin.ID
	if c.Fork != nil {
		if id, err = agent.Fork(origin); err != nil {
			return err
		}
	}
	return drive(agent, id, prompt, report)
}

func (c runCommand) newEngine(db *store.Store, dir string, report *report) (*engine.Engine, error) {
	if c.PermissionMode != "" {
		c.Overrides.Set = append(c.Overrides.Set, config.PermissionMode.Key+"="+c.PermissionMode)
	}
	settings, err := c.Overrides.config(db)
	if err != nil {
		return nil, err
	}
	folder, err := workspace.Open(dir)
	if err != nil {
		return nil, err
	}
	values, err := settings.Resolve(config.Scope{Dir: folder.Root()})
	if err != nil {
		return nil, err
	}
	if err := checkProjectFile(values); err != nil {
		return nil, err
	}
	return engine.New(engine.Options{Store: db, Config: settings, Workspace: folder, Listener: report, Hasty: true, Unattended: report.asks == nil}), nil
}

func checkProjectFile(values *config.Values) error {
	if err := values.CheckProjectFile(); err != nil {
		return usage(err)
	}
	if file := values.ProjectFile; file != nil && !file.Trusted {
		fmt.Fprintf(os.Stderr, "transom: %s is not trusted, so it does not apply. Pass --trust, or see `transom trust --show`.\n", file.Path)
	}
	return nil
}

// interruptions ends at the first signal; a second one then kills the process as usual.
func interruptions() (context.Context, context.CancelFunc) {
	// nohup ignores SIGHUP on purpose. SIGPIPE is not here, since a provider's broken connection raises it too.
	signals := slices.DeleteFunc([]os.Signal{syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(context.Background(), append(signals, os.Interrupt, syscall.SIGTERM)...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func drive(agent *engine.Engine, id, prompt string, report *report) (err error) {
	interrupted, stop := interruptions()
	defer stop()
	if prompt == "" {
		err = agent.Continue(id)
	} else {
		err = agent.Send(id, prompt, event.DeliverNextStep)
	}
	if err != nil {
		return err
	}
	defer context.AfterFunc(interrupted, func() { agent.Stop(id) })()
	if report.asks != nil {
		go answerFromTerminal(interrupted, agent, report.asks)
	}
	agent.Wait(id)
	return nil
}
