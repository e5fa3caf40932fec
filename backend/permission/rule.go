package permission

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"transom/backend/event"
)

// The subjects of a rule that are not simply a tool's name.
const (
	subjectRead        = "read"
	subjectEdit        = "edit"
	subjectShell       = "shell"
	subjectUnsandboxed = "unsandboxed"
	subjectSpawn       = "spawn_agent"
)

// MaxRuleBytes is the length of the longest rule.
const MaxRuleBytes = 1000

var (
	pathTools = []string{"file_read", "file_write", "file_patch", "dir_list", "dir_open", "search", "notebook_edit"}
	// tools are those that a rule may name, so that a misspelt one is refused.
	tools = append([]string{
		"shell", "shell_job", "update_notebook", "mark_task_end", "compress_history", "history_recall", "report_to_user", "search_tools",
		"git_status", "git_diff", "git_log", "git_branch", "git_commit", "git_pr",
		"code_definition", "code_references", "code_outline", "skill", "web_fetch", "web_search",
		"spawn_agent", "todo_write", "task_write", "plan_write", "sdd_write", "task_read", "step_submit", "review_submit",
		"knowledge_search", "rule_propose", "component_write",
	}, pathTools...)
	// claudeNames are Claude Code's names for the same things.
	claudeNames = map[string]string{
		"bash": subjectShell, "write": subjectEdit, "multiedit": subjectEdit, "grep": "search", "glob": "search", "ls": "dir_list",
		"webfetch": "web_fetch", "websearch": "web_search", "notebookedit": "notebook_edit", "task": subjectSpawn, "agent": subjectSpawn,
	}
)

// ClaudeAgents are Claude Code's built-in agents, which rules, skills and prompts that were written for it name.
var ClaudeAgents = map[string]string{"explore": "explorer", "scout": "explorer", "general-purpose": "worker", "plan": "architect"}

// rule is a parsed Rule. With no glob, site, agent, words or line it is bare, and covers all of its subject.
type rule struct {
	Rule
	subject string
	glob    *glob
	site    *site
	agent   string
	// words begin a command, or are all of it if exact. A line is a whole command line.
	words []word
	exact bool
	line  string
}

// namesAgent reports whether the rule is about starting this sub-agent.
func (r rule) namesAgent(name string) bool {
	matched, _ := path.Match(strings.ToLower(r.agent), strings.ToLower(name))
	return matched && name != ""
}

func (r rule) bare() bool {
	return r.glob == nil && r.site == nil && r.agent == "" && r.words == nil && r.line == ""
}

// CheckRule says what is wrong with a rule, and the way out. Restricts is set for an ask or deny rule.
func CheckRule(text string, restricts bool) error {
	parsed, err := parseRule(Rule{Text: text})
	switch {
	case err != nil || !restricts:
		return err
	case parsed.line != "" || parsed.words != nil && len(withoutAssignments(parsed.words)) == 0:
		return errors.New("Each command of a line is judged by itself, so name one program, with no pipe or redirect, as in shell(git push).")
	}
	return nil
}

func parseRule(written Rule) (rule, error) {
	if len(written.Text) > MaxRuleBytes || strings.ContainsFunc(written.Text, unicode.IsControl) {
		return rule{}, fmt.Errorf("A rule is one line of at most %d bytes.", MaxRuleBytes)
	}
	name, argument, hasArgument := strings.Cut(strings.TrimSpace(written.Text), "(")
	name = strings.ToLower(strings.TrimSpace(name))
	r := rule{Rule: written, subject: name}
	if own, aliased := claudeNames[name]; aliased {
		r.subject = own
	}
	r.subject = ruleName(r.subject)
	if !knownSubject(r.subject) {
		return r, fmt.Errorf("There is no tool %q. Write read(GLOB), edit(GLOB), shell(COMMAND), unsandboxed(COMMAND), or a tool's name, such as file_patch or git_*.", name)
	}
	if !hasArgument {
		return r, nil
	}
	argument, closed := strings.CutSuffix(argument, ")")
	var err error
	switch argument = strings.TrimSpace(argument); {
	case !closed:
		err = errors.New("It must end with a closing parenthesis. Put a comma between two rules.")
	case argument == "":
		err = fmt.Errorf("Its parentheses are empty. Fill them, or write %s alone for every call.", name)
	case r.subject == subjectShell || r.subject == subjectUnsandboxed:
		// Claude Code's rule is exact unless it has a wildcard.
		err = r.parseCommand(argument, name == "bash" && !strings.Contains(argument, "*"))
	case r.subject == subjectRead || r.subject == subjectEdit || slices.Contains(pathTools, r.subject):
		r.glob, err = parseGlob(argument)
	case r.subject == subjectSpawn:
		r.agent = cmp.Or(ClaudeAgents[strings.ToLower(argument)], argument)
	case r.subject == subjectFetch && strings.TrimPrefix(argument, "domain:") == "*":
	case r.subject == subjectFetch:
		r.site, err = parseSite(argument)
	default:
		err = fmt.Errorf("%s takes no parentheses. Write it alone, or use read(GLOB), edit(GLOB) or shell(COMMAND).", name)
	}
	return r, err
}

func knownSubject(subject string) bool {
	if _, err := path.Match(subject, ""); err != nil || strings.ContainsFunc(subject, unicode.IsSpace) {
		return false
	}
	return subject == subjectRead || subject == subjectEdit || subject == subjectUnsandboxed || strings.HasPrefix(subject, "mcp__") ||
		slices.ContainsFunc(tools, rule{subject: subject}.namesTool)
}

func (r *rule) parseCommand(text string, exact bool) error {
	text, marked := strings.CutPrefix(text, "=")
	if r.exact = exact || marked; !marked {
		text = asItLooks(text)
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil || len(file.Stmts) == 0 {
		return errors.New("It does not hold a command. Write one as the shell would take it, as in shell(go test), with a comma between two rules.")
	}
	statement := file.Stmts[0]
	words, simple := wordsOf(statement.Cmd)
	if !simple || len(file.Stmts) > 1 || len(statement.Redirs) > 0 || statement.Background || statement.Negated {
		r.line = strings.TrimSpace(text)
		return nil
	}
	if last := words[len(words)-1]; !r.exact && last.certainty == expands && (last.text == "*" || last.text == ":*") {
		words = words[:len(words)-1]
	}
	if len(words) > 0 {
		r.words = words
	}
	if marked {
		return nil
	}
	return checkSlips(text, words)
}

// checkSlips refuses what the shell would take, but no command would match.
func checkSlips(text string, words []word) error {
	if len(words) == 1 && strings.Contains(words[0].text, " ") && !strings.ContainsAny(words[0].text, "/=") || strings.ContainsAny(text, "“”‘’") {
		return errors.New("Write the command with no quotes around it, as in shell(git push), and with straight ones in it.")
	}
	if slices.ContainsFunc(words, func(w word) bool { return strings.HasSuffix(w.text, ",") }) {
		return errors.New("A rule names one command. Write one for each, as in shell(rm), shell(sudo).")
	}
	return nil
}

// asItLooks mends what comes with text that was copied from a page: no-break spaces, and characters that do not show.
func asItLooks(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// ruleName makes the two patch tools one, so that a rule still holds when the model changes.
func ruleName(tool string) string {
	if tool == "apply_patch" {
		return "file_patch"
	}
	return tool
}

func (r rule) namesTool(tool string) bool {
	tool = ruleName(strings.ToLower(tool))
	matched, _ := path.Match(r.subject, tool)
	// mcp__server stands for all of that server's tools.
	return matched || strings.HasPrefix(r.subject, "mcp__") && strings.Count(r.subject, "__") == 1 && strings.HasPrefix(tool, r.subject+"__")
}

// concerns reports whether the rule's subject is the tool, or the effect.
func (r rule) concerns(tool string, effect event.Effect) bool {
	return r.subject == subjectRead && effect == event.EffectRead || r.subject == subjectEdit && effect == event.EffectWrite || r.namesTool(tool)
}

// verdict names the rule and its layer.
func (r rule) verdict(decision Decision, what string) Verdict {
	verb := map[Decision]string{Deny: "forbids", Confirm: "asks before", Allow: "allows"}[decision]
	where := ""
	if r.Layer != "" {
		where = " in the " + r.Layer + " layer"
	}
	reason := fmt.Sprintf("The rule %s%s %s %s.", r.Text, where, verb, what)
	return Verdict{Decision: decision, Ruling: event.Ruling{By: event.ByRule, Reason: reason, Rule: r.Text, Layer: r.Layer}}
}

func withoutAssignments(words []word) []word {
	for len(words) > 0 {
		if _, assigns := words[0].variable(); !assigns {
			break
		}
		words = words[1:]
	}
	return words
}

func first(rules []rule, test func(rule) bool) *rule {
	if found := slices.IndexFunc(rules, test); found >= 0 {
		return &rules[found]
	}
	return nil
}
