package roster

import (
	"slices"
	"strings"

	"transom/backend/located"
	"transom/backend/permission"
	"transom/backend/skill"
)

var patching = []string{"file_patch", "apply_patch"}

// toolNames has Claude Code's names, and those of ours that need a companion.
var toolNames = map[string][]string{
	"read": {"file_read"}, "notebookread": {"file_read"}, "write": {"file_write"}, "notebookedit": {"notebook_edit"},
	"edit": patching, "multiedit": patching, "file_patch": patching, "apply_patch": patching,
	"grep": {"search"}, "glob": {"search", "dir_list", "dir_open"}, "ls": {"dir_list", "dir_open"},
	"bash": {"shell", "shell_job"}, "shell": {"shell", "shell_job"}, "bashoutput": {"shell_job"}, "killshell": {"shell_job"}, "killbash": {"shell_job"},
	"webfetch": {"web_fetch"}, "websearch": {"web_search"}, "lsp": {"code_*"},
	"task": {"spawn_agent"}, "agent": {"spawn_agent"}, "todowrite": {"todo_write"}, "askuserquestion": {"report_to_user"},
	"call_tool": {"call_tool"}, "*": {"*"}, "all": {"*"},
}

// ours returns Transom's tools for an entry, or none if it is unknown. A rule, such as Bash(git diff:*), stays as it is.
func ours(entry string) []string {
	name := strings.ToLower(entry)
	switch names, mapped := toolNames[name]; {
	case mapped:
		return names
	case strings.Contains(name, "(") && permission.CheckRule(entry, false) == nil:
		return []string{entry}
	case strings.Contains(strings.TrimSuffix(name, "*"), "*") || strings.ContainsAny(name, `?\(`):
		return nil
	case strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") == 1 && !strings.HasSuffix(name, "*"):
		return []string{entry + "__*"}
	case strings.HasPrefix(name, "mcp__"):
		return []string{entry}
	case name != "unsandboxed" && permission.CheckRule(name, false) == nil:
		return []string{name}
	}
	return nil
}

func (a *Agent) readTools(front located.Value) *located.Fault {
	given, withheld := front.Get("tools", "allowed-tools"), front.Get("disallowedTools")
	for _, value := range []located.Value{given, withheld} {
		if value.Kind == located.Object || len(skill.Entries(value)) > maxEntries {
			return value.Fault("%s must be a list of at most %d tools, such as Read, Grep, Bash.", value.Name, maxEntries)
		}
	}
	for _, entry := range skill.Entries(withheld) {
		tools := ours(entry)
		if name, _, _ := strings.Cut(entry, "("); tools == nil || permission.CheckRule(entry, true) != nil {
			tools = ours(name) // the whole tool is withheld, rather than none of it
		}
		a.Withheld = a.add(a.Withheld, entry, tools)
	}
	for _, entry := range skill.Entries(given) {
		a.Tools = a.add(a.Tools, entry, ours(entry))
	}
	switch {
	case slices.Contains(a.Tools, "*") || given.Kind != located.List && strings.TrimSpace(given.Text) == "":
		a.Tools = nil
	case a.Tools == nil && len(skill.Entries(given)) > 0:
		return given.Fault("None of these tools is known here. Name some such as Read, Grep or Bash, or remove the line to give it all.")
	default:
		a.Tools = a.add(a.Tools, "", permission.SessionTools)
	}
	return nil
}

func (a *Agent) add(list []string, entry string, tools []string) []string {
	if len(tools) == 0 {
		a.Ignored = append(a.Ignored, skill.OneLine(entry, 60))
	}
	for _, name := range tools {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// NamedTools is Tools without those that every list implies.
func (a Agent) NamedTools() []string {
	return slices.DeleteFunc(append([]string{}, a.Tools...), func(name string) bool { return slices.Contains(permission.SessionTools, name) })
}
