package hook

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"transom/backend/located"
	"transom/backend/permission"
)

const (
	defaultTimeout = 10 * time.Minute
	// guardTimeout is shorter, since the user waits with nothing to see.
	guardTimeout    = time.Minute
	maxTimeout      = 24 * time.Hour
	maxHooks        = 200
	maxCommandBytes = 64 << 10
)

// Set is the hooks of one file, and the faults of those that were left out.
type Set struct {
	Hooks  []Hook
	Faults []located.Fault
	// DisableAll is the file's disableAllHooks.
	DisableAll located.Value
	// Deny and Ask are the rules that Claude Code's settings have beside their hooks.
	Deny, Ask []permission.Rule
}

// Restrictions reads a list of deny or ask rules. One for a tool that Transom lacks restricts nothing, and is no fault.
func (s *Set) Restrictions(list located.Value) (rules []permission.Rule) {
	for _, rule := range listed(list) {
		tool, _, _ := strings.Cut(rule.Text, "(")
		if err := permission.CheckRule(rule.Text, true); err == nil {
			rules = append(rules, permission.Rule{Text: rule.Text, Layer: rule.File})
		} else if permission.CheckRule(tool, true) == nil {
			s.fault(rule, "%s", err)
		}
	}
	return rules
}

// ParseSettings reads a whole settings file. Of "hooks" it leaves out the members that isSetting claims.
func ParseSettings(root located.Value, isSetting func(name string) bool) (set Set) {
	if root.Kind != located.Object && root.Kind != located.Absent {
		set.fault(root, `It must hold one object, such as {"hooks": {…}}.`)
		return set
	}
	set.DisableAll = root.Get("disableAllHooks")
	for _, member := range root.Items {
		if strings.EqualFold(member.Name, "hooks") {
			member.Items = slices.DeleteFunc(slices.Clone(member.Items), func(item located.Value) bool { return isSetting(item.Name) })
			set.Add(member)
		} else if _, misplaced := eventNamed(member.Name); misplaced {
			set.fault(member, `Put %s inside "hooks": {…}.`, member.Name)
		}
	}
	return set
}

// Add reads the value of a "hooks" key.
func (s *Set) Add(hooks located.Value) {
	if hooks.Kind != located.Object && hooks.Kind != located.Absent {
		s.fault(hooks, `"hooks" must be an object, such as {"PreToolUse": […]}.`)
		return
	}
	for _, member := range hooks.Items {
		event, known := eventNamed(member.Name)
		if !known && len(listed(member)) > 0 {
			s.fault(member, "Transom has no hook event %.40q, so these hooks do not run. It has PreToolUse, PostToolUse, PostToolUseFailure, UserPromptSubmit, SessionStart, PreCompact, Stop, SubagentStart and SubagentStop.", member.Name)
			continue
		}
		for _, group := range listed(member) {
			s.addGroup(event, group)
		}
	}
}

func eventNamed(name string) (Event, bool) {
	for _, event := range events {
		if strings.EqualFold(strings.NewReplacer("_", "", "-", "").Replace(name), string(event)) {
			return event, true
		}
	}
	return "", false
}

// listed takes a single entry for a list of one.
func listed(value located.Value) []located.Value {
	if value.Kind == located.List || value.Kind == located.Absent {
		return value.Items
	}
	return []located.Value{value}
}

func (s *Set) addGroup(event Event, group located.Value) {
	matcher, entries := group.Get("matcher"), group.Get("hooks")
	base := Hook{Event: event, Matcher: strings.TrimSpace(matcher.Text)}
	var err error
	if base.fits, err = parseMatcher(base.Matcher); err != nil {
		s.fault(matcher, "Mend this matcher: %.200s. It takes names such as Edit|Write, or a regular expression without lookaround.", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		return
	}
	if !matcher.IsScalar() && matcher.Kind != located.Absent {
		s.fault(matcher, `A matcher must be a text, such as "Edit|Write".`)
		return
	}
	if entries.Kind == located.Absent {
		entries = located.Value{Kind: located.List, Items: []located.Value{group}}
	}
	for _, entry := range listed(entries) {
		switch parsed, fault := parseEntry(base, entry); {
		case fault != nil:
			s.fault(located.Value{File: fault.File, Line: fault.Line}, "%s", fault.Message)
		case len(s.Hooks) == maxHooks:
			s.fault(located.Value{File: entry.File}, "It has over %d hooks, and the rest do not run. Join some in a script.", maxHooks)
		default:
			s.Hooks = append(s.Hooks, parsed)
		}
	}
}

func parseEntry(h Hook, entry located.Value) (Hook, *located.Fault) {
	kind, command, timeout, condition, shell := entry.Get("type"), entry.Get("command"), entry.Get("timeout"), entry.Get("if"), entry.Get("shell")
	h.Command, h.If, h.File, h.Line = strings.TrimSpace(command.Text), condition.Text, entry.File, command.Line
	h.Async, h.Once = entry.Get("async").IsTrue() || entry.Get("asyncRewake").IsTrue(), entry.Get("once").IsTrue()
	switch {
	case kind.Kind != located.Absent && !strings.EqualFold(strings.TrimSpace(kind.Text), "command"):
		return h, kind.Fault(`Transom runs only hooks of the type "command", so this one of the type %.40q does not run.`, kind.Text)
	case h.Command == "" || len(h.Command) > maxCommandBytes:
		return h, command.Fault(`A hook needs a command of at most %d KB, as in {"type": "command", "command": "./check.sh"}.`, maxCommandBytes>>10)
	case strings.EqualFold(shell.Text, "powershell") && runtime.GOOS != "windows":
		return h, shell.Fault("This hook is for PowerShell, so it does not run here. Start pwsh from its command instead.")
	case h.If != "" && !h.Event.aroundCall():
		return h, condition.Fault(`"if" is only for hooks around a call. Remove it.`)
	case condition.Kind != located.Absent:
		if err := permission.CheckRule(h.If, true); err != nil {
			return h, condition.Fault(`Mend the rule in "if". %v`, err)
		}
	}
	if arguments := entry.Get("args"); arguments.Kind != located.Absent {
		h.Command = quoted(h.Command)
		for _, argument := range listed(arguments) {
			h.Command += " " + quoted(argument.Text)
		}
	}
	if h.Timeout = defaultTimeout; h.Guards() {
		h.Timeout = guardTimeout
	}
	if timeout.Kind != located.Absent {
		seconds, err := strconv.ParseFloat(strings.TrimSpace(timeout.Text), 64)
		if valid := err == nil && seconds > 0; !valid {
			return h, timeout.Fault("A timeout is a number of seconds above 0, such as 30.")
		}
		h.Timeout = time.Duration(min(seconds, maxTimeout.Seconds()) * float64(time.Second))
	}
	return h, nil
}

// quoted makes one word of the shell, in which only the project's folder is filled in.
func quoted(word string) string {
	const project = `'"$CLAUDE_PROJECT_DIR"'`
	return "'" + strings.NewReplacer("'", `'\''`, "${CLAUDE_PROJECT_DIR}", project, "${TRANSOM_PROJECT_DIR}", project).Replace(word) + "'"
}

func (s *Set) fault(at located.Value, format string, arguments ...any) {
	if fault := *at.Fault(format, arguments...); len(s.Faults) < maxHooks && !slices.Contains(s.Faults, fault) {
		s.Faults = append(s.Faults, fault)
	}
}
