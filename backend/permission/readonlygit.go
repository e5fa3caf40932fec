package permission

import (
	"os"
	"slices"
	"strings"
)

var (
	gitSummaries = strings.Fields("--stat --shortstat --numstat --name-only --name-status")
	// gitOptions are the harmless options of each git command that only reads. One that ends in "=" takes any value.
	gitOptions = map[string][]string{
		"status":    strings.Fields("-s -b -sb -u -uno -uall --short --branch --porcelain --porcelain= --untracked-files= --ignored"),
		"branch":    strings.Fields("-a -r -v -vv -av -avv --all --remotes --list --show-current --merged --no-merged --sort="),
		"rev-parse": strings.Fields("--abbrev-ref --short --show-toplevel --verify --is-inside-work-tree"),
		"ls-files":  strings.Fields("-m -o -d --modified --others --deleted --cached --exclude-standard"),
		"diff":      append(strings.Fields("-w -U --cached --staged --no-color"), gitSummaries...),
		"log": append(strings.Fields(`- -n --max-count= --oneline --graph --decorate --all --reverse --no-merges --first-parent --no-color
			--format= --pretty= --date= --since= --until= --author= --grep=`), gitSummaries...),
	}
)

// plainGit takes the forms that show no file's content, or only that of named files. Even `git status` runs
// programs that a repository names, so the folder must be trusted, and a repository nested in it is not.
func (j *judge) plainGit(c command) bool {
	arguments := c.arguments()
	if len(arguments) > 0 && arguments[0].text == "--no-pager" {
		arguments = arguments[1:]
	}
	if len(arguments) == 0 || gitOptions[arguments[0].text] == nil || !slices.Equal(c.dirs, []string{j.workspace.Root()}) {
		return false
	}
	verb, summary := arguments[0].text, false
	var operands []word
	for _, argument := range arguments[1:] {
		name, _, valued := strings.Cut(argument.text, "=")
		if name = strings.TrimRight(name, digits); valued {
			name += "="
		}
		switch {
		case argument.certainty != literal, strings.Contains(argument.text, "%G"): // %G runs gpg
			return false
		case argument.text == "--":
		case !argument.isFlag():
			operands = append(operands, argument)
		case !slices.Contains(gitOptions[verb], name):
			return false
		}
		summary = summary || slices.Contains(gitSummaries, name)
	}
	if verb == "branch" && len(operands) > 0 || verb == "diff" && !j.harmlessDiff(arguments[1:], operands, summary) {
		return false
	}
	return j.trusted != nil && j.trusted()
}

func (j *judge) harmlessDiff(arguments, operands []word, summary bool) bool {
	// A colon can name any object, and a path outside makes git compare any two files.
	if slices.ContainsFunc(operands, func(w word) bool {
		return strings.Contains(w.text, ":") || j.locate(j.workspace.Root(), w.text).real.Outside
	}) {
		return false
	}
	if summary && !slices.ContainsFunc(arguments, func(w word) bool { return strings.HasPrefix(w.text, "-U") }) {
		return true
	}
	if len(operands) > 0 && operands[0].text == "HEAD" && !exists(j.absolute("HEAD")) {
		operands = operands[1:]
	}
	return len(operands) > 0 && !slices.ContainsFunc(operands, func(w word) bool {
		info, err := os.Lstat(j.absolute(w.text))
		return err != nil || !info.Mode().IsRegular() || isPattern(w.text)
	})
}
