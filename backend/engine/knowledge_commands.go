package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/knowledge"
	"transom/backend/session"
)

func knowledgeCommands() []SlashCommand {
	return []SlashCommand{
		{Name: "rule-add", Arguments: "[--path GLOB] [--tag TAG] TEXT", Description: "Add a rule that later work follows", run: addRule},
		{Name: "arch-list", Arguments: "[words]", Description: "List the project's components", run: listComponents},
	}
}

// ruleOf reads the options before a rule's text. Any other word begins the text, which may well be about a flag.
func ruleOf(arguments string) (rule knowledge.ProjectRule) {
	lists := map[string]*[]string{"--path": &rule.Paths, "--paths": &rule.Paths, "--tag": &rule.Tags, "--tags": &rule.Tags}
	for rule.Text = arguments; ; {
		word, rest := firstWord(rule.Text)
		option, _, joined := strings.Cut(word, "=")
		list := lists[strings.ToLower(option)]
		if list == nil {
			return rule
		}
		if joined {
			rest = strings.TrimSpace(rule.Text)[len(option)+1:]
		}
		var value string
		value, rule.Text = firstValue(rest)
		if strings.Contains(value, "{") {
			*list = append(*list, value)
		} else {
			*list = append(*list, strings.Split(value, ",")...)
		}
	}
}

// firstValue is firstWord for a word that may be in quotes.
func firstValue(text string) (value, rest string) {
	for _, quote := range []string{`"`, `'`} {
		if inner, opens := strings.CutPrefix(text, quote); opens && strings.Contains(inner, quote) {
			value, rest, _ = strings.Cut(inner, quote)
			return value, rest
		}
	}
	return firstWord(text)
}

func addRule(e *Engine, log *session.Log, arguments string) (string, error) {
	rule := ruleOf(arguments)
	if strings.TrimSpace(rule.Text) == "" {
		return "", errors.New("This takes the rule's text, as in /rule-add --path src/** Keep prices in whole cents.")
	}
	by := knowledge.User
	if log.State().Role != nil {
		by = knowledge.Agent(log.ID()) // a sub-agent's messages are not the user's
	}
	by.Session = log.ID()
	rule, err := e.Knowledge().AddRule(by, rule)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("The rule %s is %s, for %s.\nIt is in %s.", rule.ID, rule.Status, rule.Scope(), knowledge.RuleFile(rule.ID)), nil
}

func listComponents(e *Engine, _ *session.Log, words string) (string, error) {
	all, faults := e.Knowledge().Components()
	var blocks []string
	for _, component := range all {
		text := component.Outline(all)
		if !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool { return !strings.Contains(strings.ToLower(text), word) }) {
			blocks = append(blocks, text)
		}
	}
	if len(all) > 0 && len(blocks) == 0 {
		blocks = append(blocks, "No component has those words.")
	}
	for _, fault := range faults {
		blocks = append(blocks, knowledge.Printable(fault.Error()))
	}
	return cmp.Or(strings.Join(blocks, "\n\n"), "No components are recorded yet. /init --survey maps the project."), nil
}
