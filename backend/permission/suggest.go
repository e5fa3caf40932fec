package permission

import (
	"slices"
	"strings"
)

var (
	// blunt programs do whatever their arguments say, so a rule for one names the whole command. So do all readers and writers.
	blunt = strings.Fields(`sh bash dash zsh ksh ash fish pwsh powershell cmd python node deno ruby perl php lua java rscript osascript awk gawk
		eval source . trap watch find export declare local readonly set unset read printf dd kill pkill killall curl wget ssh scp nc
		tar zip unzip patch psql mysql sqlite redis-cli su`)
	// families have subcommands, so a rule for one without a subcommand would be wide.
	families = strings.Fields(`git gh go cargo npm npx pnpm yarn bun bunx pip uv uvx poetry make just docker podman kubectl helm terraform
		aws gcloud az apt apt-get brew bundle dotnet mvn gradle gradlew systemctl`)
	// bluntVerbs destroy, publish, or run what they are given.
	bluntVerbs = strings.Fields(`push reset clean checkout restore rebase config rm delete destroy apply publish api eval install add i`)
	// leadingVerbs are followed by the word that says what happens.
	leadingVerbs = strings.Fields(`run run-script exec x dlx tool mod compose pr issue repo stash remote submodule worktree`)
)

// exactRule is empty for a command that differs from one run to the next.
func exactRule(subject string, c command) string {
	if slices.ContainsFunc(c.words[c.pinned:], func(w word) bool { return w.certainty == dynamic }) {
		return ""
	}
	return subject + "(=" + c.spelling() + ")"
}

// ruleForCommand writes a narrow rule: the program with its subcommand, or the whole command where that would be too wide.
func ruleForCommand(subject string, c command) string {
	program := c.program()
	_, reads := readers[program]
	_, writes := writers[program]
	_, wraps := wrappers[program]
	if reads || writes || wraps || len(c.starts) == 0 || c.pinned < c.last() || slices.Contains(blunt, unversioned(program)) {
		return exactRule(subject, c)
	}
	words, length := c.words[c.last():], 1
	for open := slices.Contains(families, unversioned(program)); program != "echo"; length++ {
		if length == len(words) || !isVerb(words[length]) {
			if open {
				return exactRule(subject, c)
			}
			break
		}
		verb := words[length].text
		if slices.Contains(bluntVerbs, verb) || slices.Contains(blunt, unversioned(verb)) || writers[verb].letters != "" ||
			(verb == "run" || verb == "exec") && slices.Contains([]string{"docker", "podman", "kubectl"}, program) {
			return exactRule(subject, c)
		}
		if open = slices.Contains(leadingVerbs, verb); !open {
			length++
			break
		}
	}
	return subject + "(" + spell(words[:length]) + ")"
}

// unversioned makes python of python3.12.
func unversioned(program string) string {
	if name := strings.TrimRight(program, digits+"."); name != "" {
		return name
	}
	return program
}

func isVerb(w word) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return w.certainty == literal && w.text != "" && strings.Contains(letters, w.text[:1]) && strings.Trim(w.text, letters+digits+":_-") == ""
}
