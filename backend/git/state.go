package git

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// GitKind says what happened to a file.
type GitKind string

// The kinds of change.
const (
	Modified   GitKind = "modified"
	Added      GitKind = "added"
	Deleted    GitKind = "deleted"
	Renamed    GitKind = "renamed"
	Untracked  GitKind = "untracked"
	Conflicted GitKind = "conflicted"
)

// GitChange is a changed file. From is its earlier path if it was renamed.
type GitChange struct {
	Path string  `json:"path"`
	From string  `json:"from,omitempty"`
	Kind GitKind `json:"kind"`

	// name and oldName are Path and From as git has them; committed and staged are "mode id" in HEAD and in the index.
	name, oldName, committed, staged string
}

// GitState is what `git status` says. Branch is empty if HEAD is detached, and Commit before the first commit.
type GitState struct {
	Branch   string `json:"branch"`
	Commit   string `json:"commit"`
	Upstream string `json:"upstream"`
	Ahead    int    `json:"ahead"`
	Behind   int    `json:"behind"`
	// Operation names unfinished work, such as "merge".
	Operation  string      `json:"operation"`
	Conflicted []GitChange `json:"conflicted"`
	Staged     []GitChange `json:"staged"`
	Unstaged   []GitChange `json:"unstaged"`
}

// State lists the changes of the whole repository.
func (r *Repository) State(ctx context.Context) (GitState, error) {
	state := GitState{
		Operation:  strings.TrimSuffix(operation(r.gitDir), " in progress"),
		Conflicted: []GitChange{}, Staged: []GitChange{}, Unstaged: []GitChange{},
	}
	output, err := r.read(ctx, "-c", "status.renames=true", "status", "--porcelain=v2", "-z", "--branch", "--ahead-behind",
		"--untracked-files=all", "--ignore-submodules=dirty")
	if err != nil {
		return state, err
	}
	for rest := records(output); len(rest) > 0; rest = rest[1:] {
		switch kind, record, _ := strings.Cut(rest[0], " "); kind {
		case "#":
			state.readHeader(record)
		case "?":
			state.Unstaged = append(state.Unstaged, GitChange{name: record, Kind: Untracked})
		case "u":
			state.Conflicted = append(state.Conflicted, GitChange{name: strings.SplitN(record, " ", 10)[9], Kind: Conflicted})
		case "1":
			fields := strings.SplitN(record, " ", 8)
			state.readChange(fields, fields[7], "")
		case "2":
			fields := strings.SplitN(record, " ", 9)
			rest = rest[1:]
			state.readChange(fields, fields[8], rest[0])
		}
	}
	for _, list := range [][]GitChange{state.Conflicted, state.Staged, state.Unstaged} {
		for i, change := range list {
			if list[i].Path = r.fromProject(change.name); change.oldName != "" {
				list[i].From = r.fromProject(change.oldName)
			}
		}
	}
	return state, nil
}

func (s *GitState) readHeader(record string) {
	switch key, value, _ := strings.Cut(record, " "); {
	case key == "branch.oid" && value != "(initial)":
		s.Commit = value[:shortCommit]
	case key == "branch.head" && value != "(detached)":
		s.Branch = value
	case key == "branch.upstream":
		s.Upstream = value
	case key == "branch.ab":
		_, _ = fmt.Sscanf(value, "+%d -%d", &s.Ahead, &s.Behind)
	}
}

var kinds = map[byte]GitKind{'M': Modified, 'T': Modified, 'A': Added, 'D': Deleted, 'R': Renamed}

// readChange takes the fields "XY sub modeHEAD modeIndex modeFile idHEAD idIndex".
func (s *GitState) readChange(fields []string, name, oldName string) {
	add := func(list *[]GitChange, code byte) {
		change := GitChange{Kind: kinds[code], name: name, committed: fields[2] + " " + fields[5], staged: fields[3] + " " + fields[6]}
		if change.Kind == Renamed {
			change.oldName = oldName
		}
		if change.Kind != "" {
			*list = append(*list, change)
		}
	}
	add(&s.Staged, fields[0][0])
	add(&s.Unstaged, fields[0][1])
}

// pick returns the changes of the named files, or all for nil. JSON replaces the bytes of a name that are not UTF-8, and such a name is found too.
func pick(changes []GitChange, paths []string) []GitChange {
	if paths == nil {
		return changes
	}
	named := setOf(paths)
	return slices.DeleteFunc(slices.Clone(changes), func(change GitChange) bool {
		return !named[change.Path] && !named[string([]rune(change.Path))]
	})
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
