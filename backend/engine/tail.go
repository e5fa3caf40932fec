package engine

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"transom/backend/compact"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/secret"
	"transom/backend/session"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	// If git takes longer, its state comes a step or two late.
	hastyGitWait, gitWait = 10 * time.Millisecond, 200 * time.Millisecond
	watchedFiles          = 30
)

// Tail gathers the third zone. Nothing in it changes by the minute, since each change costs tokens.
func (w *world) Tail(ctx context.Context, state session.State, budget compact.Budget) ([]event.Section, error) {
	values, err := w.engine.settings(w.session)
	if err != nil {
		return nil, err
	}
	folder := w.engine.options.Workspace
	project := []string{
		"Folder: " + folder.Root(),
		"System: " + runtime.GOOS + ", " + w.engine.shell.Name(),
		"Date: " + time.Now().Format(time.DateOnly),
		"Permission mode: " + string(w.engine.permissionMode(w.session, values)),
	}
	if w.engine.side != nil {
		project = append(project, "This folder is a git worktree, a copy of the user's. Work only here; ignored files were not copied.")
	}
	if branch := git.Branch(folder.Root()); branch != "" {
		project = append(project, "Git branch: "+branch)
	}
	view := folder.DirectoryView(state.OpenDirs, config.MaxEntriesPerDir.In(values))
	sections := append(w.newInstructions(state),
		event.Section{Name: "project", Text: strings.Join(project, "\n")},
		event.Section{Name: "directory", Text: within(view, budget.DirectoryBytes(), "Close folders with dir_open to see the rest.")},
		event.Section{Name: "notebook", Text: within(state.Notebook, budget.NotebookBytes(), "Write a shorter notebook.")},
		w.engine.skills.section(w.session, state),
		w.modeSection(state), w.taskSection(state), w.todoSection(state, budget), w.knowledgeSection(state, budget), w.languageSection(values, state),
		event.Section{Name: "changed", Text: w.changedFiles(state.Seen)},
		event.Section{Name: "git", Text: within(w.gitStatus(ctx, state), budget.DirectoryBytes()/2, "Run git status for the rest.")},
	)
	for i := range sections {
		// Text that differs from its stored form would count as changed at every step.
		sections[i].Text = secret.Scrub(string([]rune(strings.TrimSpace(sections[i].Text))))
	}
	return sections, nil
}

func within(text string, most int, advice string) string {
	if len(text) <= most {
		return text
	}
	return textfile.Cut(text, most) + "\n[Cut to fit. " + advice + "]"
}

// newInstructions returns the instruction files that the frozen prefix lacks, or has in an older form.
func (w *world) newInstructions(state session.State) (sections []event.Section) {
	files := w.engine.instructions(w.session, state, state.Epoch.Window).Files
	frozen := map[string]string{}
	for _, module := range state.Epoch.Modules {
		if module.Name == event.Instructions {
			frozen[module.Path] = module.Text
		}
	}
	for _, file := range files {
		section := event.Section{Name: event.Instructions, Path: file.Path, Text: file.Text}
		if frozen[file.Path] != secret.Scrub(file.Text) || state.HasSection(section) {
			sections = append(sections, section)
		}
		delete(frozen, file.Path)
	}
	for _, module := range state.Epoch.Modules {
		if _, gone := frozen[module.Path]; gone && module.Name == event.Instructions {
			sections = append(sections, event.Section{Name: event.Instructions, Path: module.Path, Text: "This file is gone, and its instructions no longer apply."})
		}
	}
	return sections
}

// gitState is read as a run begins and after git commands. At every step it would cost a process, and tokens.
type gitState struct {
	asked *background[string]
	// commands is State.GitCommands when it was asked, once counted is set.
	commands int
	counted  bool
	text     string
}

func (w *world) askGit() {
	w.git.asked = inBackground(func() string {
		status, _ := git.Status(w.ctx, w.engine.options.Workspace.Root()) // the tail can do without
		return status
	})
}

func (w *world) gitStatus(ctx context.Context, state session.State) string {
	var patience time.Duration
	if !w.git.counted {
		w.git.commands, w.git.counted, w.git.text, patience = state.GitCommands, true, state.Section("git"), gitWait
		if w.engine.options.Hasty {
			patience = hastyGitWait
		}
	}
	status, ready := w.git.asked.within(ctx, patience)
	if ready && state.GitCommands != w.git.commands {
		w.git.commands = state.GitCommands
		w.askGit()
		status, ready = w.git.asked.within(ctx, gitWait)
	}
	if ready {
		if w.git.text = status; status != "" {
			w.git.text = "As of this request's start, or your last git command:\n" + status
		}
	}
	return w.git.text
}

// stamp saves reading a file whose size and time have not changed.
type stamp struct {
	size     int64
	modified time.Time
	version  string
}

// changedFiles names the files, of those last seen, that are no longer as the model saw them.
func (w *world) changedFiles(seen []event.FileSeen) string {
	var changed []string
	for _, file := range seen[max(len(seen)-watchedFiles, 0):] {
		if version, known := w.versionOf(file.Path); known && version != file.Version {
			name := workspace.QuoteName(file.Path)
			if version == "" {
				name += " (deleted)"
			}
			changed = append(changed, name)
		}
	}
	if len(changed) == 0 {
		return ""
	}
	slices.Sort(changed)
	return "The user or a command changed these files since you last read them:\n" + strings.Join(changed, "\n")
}

func (w *world) versionOf(name string) (version string, known bool) {
	// The name was a real path when it was seen, and resolving each again would be most of a step's time.
	path := workspace.Path{Abs: filepath.FromSlash(name), Name: name}
	if !filepath.IsAbs(path.Abs) {
		path.Abs = filepath.Join(w.engine.options.Workspace.Root(), path.Abs)
	}
	info, err := os.Stat(path.Abs)
	if err != nil {
		return "", os.IsNotExist(err)
	}
	if last := w.stamps[name]; last.size == info.Size() && last.modified.Equal(info.ModTime()) {
		return last.version, true
	}
	data, err := path.Read()
	if err != nil {
		return "", false
	}
	w.stamps[name] = stamp{size: info.Size(), modified: info.ModTime(), version: workspace.Version(data)}
	return w.stamps[name].version, true
}
