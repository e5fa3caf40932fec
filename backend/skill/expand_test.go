//go:build unix

package skill_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/skill"
)

func TestArgumentsFindTheirPlaces(t *testing.T) {
	for _, c := range [][3]string{
		{"Fix $ARGUMENTS.", `12  "now"`, `Fix 12  "now".`},
		{"$0, $1 and $ARGUMENTS[2]$ARGUMENTS[3]", `a "b c" don't`, "a, b c and don't"},
		{"From $1 to $2, for $50 or $0.50", "a “b c”", "From a to b c, for $50 or $0.50"},
		{"---\narguments: [issue, branch]\n---\n$issue on $branch, $issues $HOME", "7", "7 on , $issues $HOME"},
		{`It costs \$1 in ${CLAUDE_SESSION_ID}`, "x", "It costs $1 in id\n\nARGUMENTS: x"},
		{"Say $ARGUMENTS", "$ARGUMENTS $1 !`date`", "Say $ARGUMENTS $1 !`date`"},
	} {
		expansion, err := read(t, c[0]).Expand(skill.Call{Arguments: c[1], Session: "id"})
		_, text, _ := strings.Cut(expansion.Text, "\n\n")
		equal(t, fmt.Sprint(text, expansion.Skill.Commands, err), c[2]+"[] <nil>")
	}
}

func TestArgumentsStayDataInAShell(t *testing.T) {
	const odd = "a;b $(echo c) `echo d` it's \\ * \"e"
	for line, want := range map[string]string{
		"printf '<%s>' $ARGUMENTS":                  "<a;b><$(echo><c)><`echo><d`><it's><\\><*><\"e>",
		`printf '<%s>' "x $ARGUMENTS" '$ARGUMENTS'`: "<x " + odd + "><" + odd + ">",
		`v=$ARGUMENTS; printf %s "$v"`:              odd,
		`printf %s "$(printf %s $2)"`:               "$(echo",
		`echo x y | awk '{printf $2}'`:              "y",
	} {
		expansion, err := read(t, "```!\n"+line+"\n```").Expand(skill.Call{Arguments: odd})
		if err != nil {
			t.Fatal(err)
		}
		output, _ := exec.CommandContext(t.Context(), "sh", "-c", expansion.Skill.Commands[0]).CombinedOutput()
		equal(t, string(output), want)
	}
	for _, line := range []string{"echo $(($1))", "cat <<E\n$1\nE", "echo `echo $1`", "echo $$1", "echo $'$ARGUMENTS'", "echo ${x:-$1}", "true # $1", "[[ $1 -eq 1 ]]"} {
		if _, err := read(t, "```!\n"+line+"\n```").Expand(skill.Call{Arguments: odd}); err == nil || !strings.Contains(err.Error(), "has a placeholder where") {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

func TestAWithheldSkillKeepsOnlyItsRestrictions(t *testing.T) {
	s := read(t, "---\nallowed-tools: Bash\nmcp-servers: docs\nhooks:\n  Stop: []\n---\nNow: !`date`")
	expansion, _ := s.Expand(skill.Call{Withheld: event.WithheldUntrusted})
	loaded := expansion.Skill
	equal(t, fmt.Sprint(loaded.Grants(), loaded.Servers, loaded.FrontMatter, loaded.Withheld, strings.Contains(expansion.Text, "`date` was not run")), "false [docs]untrustedtrue")
}
