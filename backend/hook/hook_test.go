package hook

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/located"
)

func parsed(t *testing.T, text string) Set {
	root, fault := located.ParseJSON("f", text)
	if fault != nil {
		t.Fatal(fault)
	}
	return ParseSettings(root, func(string) bool { return false })
}

func TestEachBrokenHookIsNamedAndTheOthersLoad(t *testing.T) {
	set := parsed(t, `{"hooks": {
		"Notification": [{"hooks": [{"command": "a"}]}],
		"PreToolUse": [{"matcher": "(", "hooks": [{"command": "a"}]},
			{"matcher": ["Bash"], "hooks": [{"command": "a"}]},
			{"hooks": [{"type": "http"},
				{"type": "command"},
				{"command": "a", "timeout": "NaN"},
				{"command": "a", "if": "Bash("},
				{"command": "it's", "args": ["${CLAUDE_PROJECT_DIR}/$x"], "timeout": "1.5"}]}],
		"SessionEnd": [], "stop": {"command": "b"}},
		"Stop": []}`)
	wants := []string{"f:2: Transom has no hook event", "f:3: Mend this matcher", "f:4: A matcher must", "f:5: Transom runs only", "f:6: A hook needs", "f:7: A timeout", "f:8: Mend the rule", "f:11: Put Stop inside"}
	if len(set.Faults) != len(wants) || len(set.Hooks) != 2 {
		t.Fatalf("got %+v", set)
	}
	for i, want := range wants {
		if got := set.Faults[i].Error(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	first, second := set.Hooks[0], set.Hooks[1]
	if got := fmt.Sprintln(first.Command, first.Timeout, first.Line, second.Event, second.Timeout); got != `'it'\''s' ''"$CLAUDE_PROJECT_DIR"'/$x' 1.5s 9 Stop 10m0s`+"\n" {
		t.Errorf("got %s", got)
	}
}

func jobsOn(t *testing.T, matcher, name, arguments string) []Job {
	set := parsed(t, fmt.Sprintf(`{"hooks": {"PreToolUse": [{"matcher": %q, "hooks": [{"command": "a"}]}]}}`, matcher))
	return Jobs(set.Hooks, Occasion{Event: PreToolUse, Call: &Call{ToolCall: event.ToolCall{Name: name, Arguments: arguments}, Intent: event.Intent{Path: "a"}, Root: "/p"}})
}

func TestMatchersPickTheToolsName(t *testing.T) {
	for _, row := range [][4]string{
		{"", "shell", "{}", "Bash"}, {"shell", "shell", "{}", "shell"}, {"shell", "shell_job", "{}", ""}, {"bash, Read", "shell", "{}", "Bash"},
		{"Edit", "notebook_edit", "{}", ""}, {"Notebook.*", "notebook_edit", "{}", "NotebookEdit"}, {"MultiEdit", "file_patch", "{}", "MultiEdit"},
		{"*", "search", `{"pattern":"a"}`, "Grep"}, {"*", "search", `{"glob":"*.go"}`, "Glob"},
		{"mcp__.*__write.*", "mcp__fs__write_file", "", "mcp__fs__write_file"}, {"mcp__fs", "mcp__fs__write_file", "", ""},
	} {
		got := ""
		for _, job := range jobsOn(t, row[0], row[1], row[2]) {
			got = job.view.name
		}
		if got != row[3] {
			t.Errorf("%q got %q", row, got)
		}
	}
}

func TestUpdatedInputMapsBack(t *testing.T) {
	const several = `{"path":"a","edits":[{"search":"1","replace":"2"},{"search":"3","replace":"4"}]}`
	for _, row := range [][4]string{
		{"shell", `{"command":"a","cwd":"b","timeout":5}`, `{"command":"a && b","timeout":9000,"run_in_background":true}`, `{"background":true,"command":"a && b","cwd":"b","timeout":9}`},
		{"shell", `{"command":"a","timeout":5}`, `{"command":"a","timeout":5000}`, ``},
		{"file_write", `{"path":"a","content":"x"}`, `{"path":"a","file_path":"/p/b","content":"x"}`, `{"content":"x","path":"/p/b"}`},
		{"file_write", `{"path":"a","content":"x"}`, `{"path":"b","file_path":"/p/a"}`, `{"content":"x","path":"b"}`},
		{"file_patch", several, `{"edits":[{"old_string":"1","new_string":"9","replace":"2"}]}`, `{"edits":[{"all":null,"replace":"9","search":"1","start_line":null}],"path":"a"}`},
		{"file_patch", several, `{"new_string":"9"}`, `This call has several edits, so it must change "edits".`},
		{"apply_patch", `{"input":"x"}`, `{"content":"9"}`, `Of an apply_patch it can change only "input", the whole patch.`},
		{"mcp__db__get", `{"id":12345678901234567890,"all":true}`, `{"id":12345678901234567890}`, `{"id":12345678901234567890}`},
	} {
		job := jobsOn(t, "", row[0], row[1])[0]
		got, err := job.occasion.Call.rewritten(job.view, decoded[map[string]any](row[2]))
		if err != nil {
			got = err.Error()
		}
		if got != row[3] {
			t.Errorf("%s with %s gave %s", row[1], row[2], got)
		}
	}
}
