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
	Prompt         []string     `arg:"" optional:"" help:"The request, or a / command; a last - adds the standard input. With --resume, --fork, --continue or --mode execute it may be left out."`
	Dir            string       `help:"The project's folder; by default the current one, or that of the session."`
	PermissionMode string       `placeholder:"MODE" help:"What the agent may do without asking: read-only, ask, edits or auto."`
	JSON           bool         `help:"Print one event a line, and last the result."`
	Modes          modeFlags    `embed:""`
	Apart          worktreeFlag `embed:""`
	Earlier        earlier      `embed:""`
	Editing        editFlags    `embed:""`
	Overrides      overrides    `embed:""`
}

func (c runCommand) Run() error {
	report := newReport(c.JSON, c.repeatedFlags())
	advice, err := c.run(report)
	if problem, is := errors.AsType[*event.Problem](err); is && problem.Code == event.ProblemNeedsUser {
		return report.refuse(problem)
	}
	if err = report.finish(err); advice == "" || c.JSON {
		return err
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, plain(advice))
		return err
	}
	_, err = fmt.Println(plain(advice))
	return err
}

// repeatedFlags are those that a resumed run needs in order to go on as this one did.
func (c runCommand) repeatedFlags() (flags string) {
	if c.PermissionMode != "" {
		flags += " --permission-mode " + quoted(c.PermissionMode)
	}
	if c.Overrides.Profile != nil {
		flags += " --profile " + quoted(*c.Overrides.Profile)
	}
	for _, pair := range c.Overrides.Set {
		key, value, _ := strings.Cut(pair, "=")
		if definition, err := config.Lookup(key); err == nil && definition.Kind == config.KindSecret {
			pair = key + "=YOUR_KEY"
		} else if err == nil && definition.Masked(value) != value {
			pair = key + "=" + definition.Masked(value)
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

func (c runCommand) check(prompt string) error {
	if err := c.Modes.check(c.Editing.Edit != nil, c.Apart.Worktree); err != nil {
		return err
	}
	if strings.TrimSpace(prompt) == "" && (!c.Earlier.given() && !c.Modes.executes() || len(c.Prompt) > 0) {
		return usage(errors.New(`The request is empty. Write it as: transom run "fix the failing test"`))
	}
	return c.Editing.check(c.Earlier.given(), prompt)
}

// request is what a run begins with: a message, which may replace an earlier one, or a task.
type request struct {
	session, prompt, task string
	edited                int64
}

// run returns what to say after the result.
func (c runCommand) run(report *report) (advice string, err error) {
	var asked request
	if asked.prompt, err = c.prompt(); err != nil {
		return "", err
	}
	if err := c.check(asked.prompt); err != nil {
		return "", err
	}
	db, err := openStore()
	if err != nil {
		return "", err
	}
	defer db.Close()

	origin, err := c.Earlier.origin(db, c.Dir)
	if err != nil {
		return "", err
	}
	if c.Editing.Edit != nil {
		if asked.edited, err = c.Editing.message(db, origin.ID); err != nil {
			return "", asUsage(err)
		}
	}
	p, err := c.newProject(db, cmp.Or(c.Dir, origin.Dir), report)
	if err != nil {
		return "", err
	}
	defer p.Close()
	if p, asked.session, err = c.Apart.session(p, c.Earlier, origin); err != nil {
		return "", err
	}
	if c.Modes.executes() {
		asked.task, asked.session, err = c.Modes.execution(p, asked.session, c.Earlier.given())
	} else {
		err = c.Modes.enter(p, asked.session)
	}
	if err != nil {
		return "", err
	}
	if err := c.carryOut(p, asked, report); err != nil {
		return "", err
	}
	return c.advice(p, asked.session, report)
}

func (c runCommand) carryOut(p project, asked request, report *report) (err error) {
	id := asked.session
	interrupted, stop := interruptions()
	defer stop()
	// A message may wait for a server before its run begins.
	started := context.AfterFunc(interrupted, func() { p.Stop(id) })
	switch {
	case asked.task != "":
		err = p.Execute(id, engine.TaskStart{Task: asked.task, Guidance: asked.prompt, CommitExisting: c.Modes.CommitExisting})
	case asked.edited != 0:
		err = c.Editing.start(interrupted, p, id, asked.edited, asked.prompt)
	case asked.prompt == "":
		err = p.Continue(id)
	default:
		err = asUsage(p.Send(id, asked.prompt, event.DeliverNextStep))
	}
	if !started() && err != nil {
		return failure{code: exitInterrupted, err: err}
	} else if err != nil {
		return err
	}
	drive(interrupted, p, id, report)
	return follow(interrupted, p, report, asked.prompt)
}

func (c runCommand) newProject(db *store.Store, dir string, report *report) (project, error) {
	if c.PermissionMode != "" {
		c.Overrides.Set = append(c.Overrides.Set, config.PermissionMode.Key+"="+c.PermissionMode)
	}
	settings, err := c.Overrides.config(db)
	if err != nil {
		return project{}, err
	}
	folder, err := workspace.Open(dir)
	if err != nil {
		return project{}, err
	}
	values, err := settings.Resolve(config.Scope{Dir: folder.Root()})
	if err != nil {
		return project{}, err
	}
	if err := checkProjectFile(values); err != nil {
		return project{}, err
	}
	return project{engine.New(engine.Options{
		Store: db, Config: settings, Workspace: folder, Listener: report, News: report.news, Hasty: true, Unattended: report.asks == nil,
		Notice: report.notice, UserHome: config.UserHome(),
	}), db, folder}, nil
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

// drive waits for the session's run, and only then does what might have held it up.
func drive(interrupted context.Context, p project, id string, report *report) {
	defer context.AfterFunc(interrupted, func() { p.Stop(id) })()
	if report.asks != nil {
		go answerFromTerminal(interrupted, p.Engine, report.asks)
	}
	p.Wait(id)
	if interrupted.Err() == nil {
		p.tidy(interrupted, cmp.Or(report.latestNews().Session, id))
		p.WaitForTitle(interrupted, id, titlePatience)
	}
}
