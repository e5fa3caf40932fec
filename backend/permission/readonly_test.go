//go:build unix

package permission

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/event"
)

func commandIn(dir, line string) event.Intent {
	return event.Intent{Effect: event.EffectRun, Path: dir, Command: line}
}

func TestPlainReadersRunInEveryMode(t *testing.T) {
	gate := newGate(t)
	for _, line := range []string{
		"ls", "ls -la src", "pwd", "cat 'a b.txt' \"日本.txt\"", "cat .env.example", "cat -- a", "head -20 a", "tail -n +5 a",
		"head -n5 a | wc -l", "ls src && cat a || true", "ls; pwd\nls # a comment", "echo /etc .env ''", `echo ""`,
		`grep -n -A3 "a\|b" a`, `grep -E '^func .*\($' a`, "ls a 2>/dev/null", "ls 2>&1 | head", "echo a >&2",
		"cat '" + gate.workspace.Root() + "/a'",
	} {
		wantDecisions(t, gate, commandIn(".", line), Allow, Allow, Allow, Allow)
	}
}

func TestOtherCommandsAreNotPlain(t *testing.T) {
	gate := newGate(t)
	root := gate.workspace.Root()
	if err := os.Mkdir(filepath.Join(root, "src"), 0o700); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"out": t.TempDir(), "notes": ".env", "-n": ".env", "src/up": t.TempDir(), "a.pem": "a", "loop": "loop"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Fatal(err)
		}
	}
	for kind, lines := range map[string][]string{
		"joined":       {"ls && make", "ls || make", "ls; make", "ls\nmake", "ls | make", "make | cat", "ls &", "ls & make"},
		"substitution": {"echo $(make)", "echo `make`", `echo "a$(make)"`, "cat <(make)", "echo $((1))", "echo $HOME", `echo "${a:=b}"`},
		"redirect":     {"ls >a", "ls >>a", "ls 2>a", "ls >&a", "ls >|a", ">a", "cat <>a", "cat <<E\n$(make)\nE", "ls >/dev/null$a", "ls {a}>/dev/null"},
		"wrapper":      {"env X=1 make", "env ls", "sh -c ls", "bash -c 'ls'", "eval ls", "command ls", "xargs cat", "time ls", "./ls", "bin/cat a"},
		"assignment":   {"PATH=. ls", "X=1", "export X=1; ls"},
		"compound":     {"(make)", "{ make; }", "if ls; then make; fi", "ls() { make; }; ls", "for a in b; do ls; done", "cd src && cat up/a"},
		"expansion":    {"cat .e*", "cat .en?", "cat .en[v]", "cat ~/a"},
		"flag":         {"grep -r a", "grep -nR a .", "grep --recursive a", "grep -d recurse a", "grep -fb a", "tail -f a", "wc --files0-from=a", "ls -RL"},
		"outside":      {"cat /elsewhere/a", "cat ../a", "ls ..", "cat out/a", "cat out/../a", "cat src/up/a", "cat '" + root + "-sibling/a'", "cat loop"},
		"git":          {"git status", "git diff", "git log"},
		"ambiguous":    {"echo a\r#; make", "ls # a \\\nmake", "ls &>/dev/null make", "echo 'a'#; make"},
		"unparsed":     {"", "# a", "ls 'a", "ls &&", "ls )", "ls \x00", "ls \xff", strings.Repeat("(", 400), "ls" + strings.Repeat(" ", maxJudged) + "; make"},
	} {
		t.Run(kind, func(t *testing.T) {
			for _, line := range lines {
				wantDecisions(t, gate, commandIn(".", line), Deny, Confirm, Confirm, Allow)
			}
		})
	}
	t.Run("sensitive", func(t *testing.T) {
		for _, line := range []string{
			"cat .env", "cat .e'n'\"v\"", `cat .e\nv`, "cat ./.ENV", "cat <.env", "head src/a.key", "cat .git/config", "cat notes", "cat a.pem", "cat a -n", "grep a .env",
		} {
			wantDecisions(t, gate, commandIn(".", line), Confirm, Confirm, Confirm, Confirm)
		}
		for _, line := range []string{"cat .{env,a}", `cat $'\x2eenv'`, "grep -f.env a", "cat .en\\\nv"} {
			wantDecisions(t, gate, commandIn(".", line), Deny, Confirm, Confirm, Confirm)
		}
	})
	t.Run("folder", func(t *testing.T) {
		wantDecisions(t, gate, commandIn("src", "cat up/a"), Deny, Confirm, Confirm, Allow)
		wantDecisions(t, gate, commandIn(".git", "cat config"), Confirm, Confirm, Confirm, Confirm)
		outside := event.Intent{Effect: event.EffectRun, Path: "/elsewhere", Outside: true, Command: "ls"}
		wantDecisions(t, gate, outside, Deny, Confirm, Confirm, Confirm)
	})
}
