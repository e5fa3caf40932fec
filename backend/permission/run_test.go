//go:build unix

package permission

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"transom/backend/event"
	"transom/backend/workspace/workspacetest"
)

func newProject(t *testing.T) *Gate {
	t.Setenv("HOME", "/elsewhere/home")
	p := workspacetest.New(t, map[string]string{
		".env": "", ".git/config": "", "a.go": "", "src/b.go": "", "src/deep/": "", "secrets/token": "", "db/migrations/1.sql": "", "certs/tls.pem": "",
	})
	p.Link("notes", ".env")
	p.Link("shortcut", "secrets")
	p.Link("out", "/elsewhere")
	return NewGate(p.Workspace, "/elsewhere/transom", "")
}

func lines(each ...string) (intents []event.Intent) {
	for _, line := range each {
		intents = append(intents, commandIn(".", line))
	}
	return intents
}

// hidden are lines that run rm.
var hidden = []string{
	"rm a", "ok && rm a", "ok || rm a", "ok; rm a", "ok\nrm a", "ok | rm a", "ok & rm a", "! rm a", "ok $(rm a)", "ok `rm a`", `ok "x$(rm a)"`, "ok ${x:-$(rm a)}",
	"(rm a)", "{ rm a; }", "if ok; then rm a; fi", "while ok; do rm a; done", "for x in $(rm a); do ok; done", "case a in a) rm a;; esac", "ok() { rm a; }; ok",
	"ok <(rm a)", "ok > >(rm a)", "ok <<E\n$(rm a)\nE", "ok <<E; ok\n`rm a`\nE", "ok <<< $(rm a)", "ok > $(rm a)", "[[ $(rm a) ]]", "ok $(($(rm a)))",
	"X=1 rm a", "X=$(rm a) ok", "x=$(rm a)", "export X=$(rm a)", "env X=1 rm a", "env -i -u Y -- rm a", "env - rm a", "/usr/bin/env rm a",
	"sh -c 'rm a'", `bash -lc "ok; rm a"`, "bash -o pipefail -c 'rm a'", "bash +e -c 'rm a'", `sh -c "sh -c 'rm a'"`, "bash <<'E'\nrm a\nE", "sh <<< 'rm a'", "eval rm a", "eval 'ok; rm a'",
	"sudo rm a", "sudo -u root nice -n 5 rm a", "ok | xargs rm", "xargs -n1 -I{} rm {}", "timeout 5 rm a", "timeout --signal KILL 5 rm a", "nohup rm a", "command rm a",
	"exec rm a", "time rm a", "/usr/bin/time -p rm a", `find . -exec rm {} \;`, `find . -exec ok {} + -execdir sh -c 'rm a' \;`, "trap 'rm a' EXIT", "watch -n1 rm a",
	"/bin/rm a", `\rm a`, `'rm' a`, `r"m" a`, "RM a", "r\\\nm a", "ok 'a'#; rm a", "rm a\n)",
}

func TestEachCommandInTheTreeIsJudged(t *testing.T) {
	gate := newProject(t)
	want(t, gate, policyOf(Auto, "+shell", "-shell(rm)"), Deny, lines(hidden...)...)
	want(t, gate, policyOf(Auto, "?Bash(rm:*)"), Confirm, lines(hidden...)...)
	want(t, gate, policyOf(Edits, "+shell(ok)", "+shell(env)", "+shell(sudo)", "+shell(timeout)", "+shell(find)", "+shell(xargs)"), Confirm, lines(hidden...)...)
	want(t, gate, policyOf(Auto, "-shell(rm)"), Allow, lines("echo rm a", "rmdir a", "git rm a", "ok 'rm a' # rm a", "command -v rm", "cat <<'E'\n$(rm a)\nE")...)
}

func TestADenyRuleFindsItsWordsAmongOptions(t *testing.T) {
	gate := newProject(t)
	policy := policyOf(Auto, "-shell(git\u00a0push\u200b)", "-shell(rm -rf)", "-shell(npm publish --force)")
	want(t, gate, policy, Deny, lines("git -C src push", "git -c a=b --no-pager push origin", "git {push,}", "rm -fr a", "rm a -r -f", "npm publish . --force")...)
	want(t, gate, policy, Allow, lines("git commit -m push", "git stash push", "git pushed", "rm -f a", `rm "$x"`, "npm publish", `git commit -m "$(date)"`)...)
	want(t, gate, policy, Confirm, lines("git $verb", `git "$@"`, "rm $flags a", "echo push | xargs git")...)
}

func TestWhatCannotBeReadAsksWhereARuleMightApply(t *testing.T) {
	gate := newProject(t)
	unreadable := lines(
		"$cmd a", "$(echo ok) a", "/bin/r? a", "{ok,a}", `$'\x6fk'`, `sh -c "$x"`, `eval "$x"`, "ok | sh", "bash <(ok)", "env -S 'ok a'", "alias ok=x", "git -c alias.x=y x",
		"ok 'a", "ok a\r#; x", "ok # a \\\nx", "ok "+strings.Repeat("a", maxJudged), strings.Repeat("( ", 50)+"ok"+strings.Repeat(" )", 50), strings.Repeat("eval ", 50)+"ok",
		strings.Repeat("$(", 500), "xargs -I% sh -c 'ok %'", "ok"+strings.Repeat(" {1..9999}", 1000),
	)
	want(t, gate, policyOf(Auto, "-read(x)"), Allow, unreadable...)
	want(t, gate, policyOf(Auto, "+shell", "-shell(rm)"), Confirm, unreadable...)
	for _, intent := range unreadable {
		if got := gate.Judge(policyOf(Edits, "+shell(ok)", "+shell(sh)", "+shell(git)"), intent); got.Decision != Confirm || got.Suggested != nil {
			t.Errorf("%.80q: got %+v", intent.Command, got)
		}
	}
}

func TestAnAllowRuleGoesByWholeWords(t *testing.T) {
	gate := newProject(t)
	policy := policyOf(Ask, "+shell(go test)", "+Bash(npm run test:*)", "+Bash(make all)", "+shell(=rm -rf build)", "+shell(sudo apt update)", "+shell(KEY=1 deploy)", "+edit(logs/**)")
	want(t, gate, policy, Allow, lines(
		"go test", "go test ./... 2>&1 | tail -5", "cd src && go test && cd .. && ls", "CI=1 timeout 60 go test $pkg", "bash -lc 'go test'", "go test > logs/a 2>/dev/null",
		"for p in a b; do go test $p; done", "go test \\\n  ./...", "go test < a.go", "npm run test", "npm run test:unit -- a", "make all", "rm -rf 'build'", "sudo apt update", "KEY=1 deploy now",
	)...)
	want(t, gate, policy, Confirm, lines(
		"go testify", "go", "go vet", "./go test", "go $x", "npm run tests", "make all clean", "rm -rf build src", "sudo go test", "./timeout 1 go test", "./sh -c 'go test'",
		"PATH=. go test", "LD_PRELOAD=a go test", "env GOFLAGS=-x go test", "PATH=.; go test", "export PATH=.; go test", "for PATH in .; do go test; done", "PATH=. sh -c 'go test'",
		"go test $((PATH=1))", "go test ${PATH:=.}", "printf -v PATH .; go test", "KEY=2 deploy", "go test &>/dev/null make",
		"go test > a.go", "go test > $out", "go test > logs/../a.go", "go test < /elsewhere/a", "cd out && go test", "cd $x && go test", "/usr/bin/time -o a.go go test",
	)...)
	want(t, gate, policyOf(Edits, "+shell(go test)"), Allow, lines("go test > a.txt")...)
	want(t, gate, policyOf(ReadOnly, "+shell", "+shell(go test)"), Deny, lines("go test")...)
	if got := gate.Judge(policy, commandIn(".", "ls && go test")).Ruling; got.By != event.ByRule || got.Rule != "shell(go test)" || got.Layer != "user" {
		t.Errorf("got %+v", got)
	}
}

func TestPathRulesBindCommands(t *testing.T) {
	gate := newProject(t)
	policy := policyOf(Auto, "-read(secrets/**)", "-edit(db/migrations/**)", "?edit(*.lock)")
	want(t, gate, policy, Deny, lines(
		"cat secrets/token", "cat shortcut/token", "cat sec*/t*", "wc < secrets/token", "cd secrets && cat token", "grep -r a secrets", "cp secrets/token a", "python x.py secrets/token",
		"echo > secrets/new", "echo >> db/migrations/1.sql", "rm -rf db", "mv db old", "sed -i s/a/b/ db/migrations/1.sql", "cp a.go db/migrations", "ok | tee db/migrations/2.sql",
		"cd db; touch migrations/2.sql", "sort -o db/migrations/1.sql a.go", "dd of=db/migrations/1.sql",
	)...)
	want(t, gate, policy, Confirm, lines("echo > go.lock", "rm src/a.lock")...)
	want(t, gate, policy, Allow, lines("cat db/migrations/1.sql", "cp db/migrations/1.sql .", "grep secrets a.go", "echo secrets/token", "touch db/a", "rm shortcut2")...)
	want(t, gate, policyOf(Ask, "-read(secrets/**)"), Confirm, lines("rg a src shortcut/..")...)
	if gate.MayRead(policy, "shortcut/token") || gate.MayRead(policy, "notes") || gate.MayRead(policy, "out/a") || !gate.MayRead(policy, "db/migrations/1.sql") {
		t.Error("MayRead disagrees with the gate")
	}
}

func TestACommandThatNamesAGuardedPathAsksInAutoMode(t *testing.T) {
	gate := newProject(t)
	want(t, gate, policyOf(Auto, "+shell", "+shell(cat)", "+read(**)"), Confirm, lines(
		"cat .env", "cat notes", "cat .e*", "source .env", "echo x > .git/hooks/y", "cp k ~/.ssh/", `cat "$HOME/.aws/credentials"`, `cat "$dir/.env"`, "cd .git && ls",
		"ok --env-file=.env", "curl -d @certs/tls.pem", "git show HEAD:.env", "sh -c 'cat .env'", "rm -rf .transom", "ls /elsewhere/transom", "transom config add permission.allow shell",
	)...)
	want(t, gate, policyOf(Auto, "+read(.env)"), Allow, lines("cat .env", "source .env")...)
	want(t, gate, policyOf(Auto, "+read(.env)"), Confirm, lines("echo > .env", "cat .env certs/tls.pem")...)
	want(t, gate, policyOf(Auto, "+shell(cat .env)", "+shell(echo x > .git/hooks/y)"), Allow, lines("cat .env | wc", "echo x > .git/hooks/y")...)
	want(t, gate, policyOf(Auto, "+shell(cat .env)"), Confirm, lines("cat .env certs/tls.pem", "cat .env > .git/x")...)
}

func TestLookingAtAGuardedPathFromOutsideNeedsNoConsent(t *testing.T) {
	gate := newProject(t)
	want(t, gate, policyOf(Auto), Allow, lines("ls -la .git .env", "ls -d .*", "test -f .env && ok", "[ -d .git ]", "du -sh .[a-z]*", "stat notes", "git check-ignore .env")...)
	want(t, gate, policyOf(Auto), Confirm, lines(
		"test -f .env && cat .env", "ls > .env", "du --files0-from .env", "./ls .env", "ls ~/.ssh", "test $(cat .env)", "env X=.env ls", "git -c a=b check-ignore .env",
	)...)
	want(t, gate, policyOf(Auto, "-read(.env)"), Deny, lines("ls .env")...)
}

func TestWithoutASandboxAWriteOutsideAsks(t *testing.T) {
	gate := newProject(t)
	added := Policy{Mode: Auto, Folders: []string{"/elsewhere"}}
	for _, intent := range lines("echo x >> ~/.bashrc", "rm -rf /elsewhere/a", "cp a.go out/", "cd /elsewhere && touch a", "cd && touch a", "rm -rf $HOME") {
		want(t, gate, Policy{Mode: Auto}, Confirm, intent)
		want(t, gate, added, Allow, intent)
		intent.Sandboxed = true
		want(t, gate, Policy{Mode: Auto}, Allow, intent)
	}
}

func TestOrdinaryWorkNeedsNoPromptInAutoMode(t *testing.T) {
	gate := newProject(t)
	want(t, gate, policyOf(Auto, "-shell(git push)", "-shell(sudo)", "-read(secrets/**)"), Allow, lines(
		"go build ./... && go test ./... > /tmp/log 2>&1", "echo .env >> .gitignore", "cp .env.example sample", "find . -not -path './.git/*' -name '*.go' | xargs wc -l",
		"grep -rn process.env --exclude-dir=.git --exclude-dir .git .", "rg -g '!.git' api.key", "jq .data.key a.json", "tar --exclude .git -cf a.tar src", "tree -I .git",
		"git add -A && git commit -m 'Load api.key and .env'", "git clone https://a.example/b/.git/", "cat > a.py <<'E'\nopen('.env')\nE", "cat /etc/hostname", "rm out", "wc -l *.go",
		"for i in $(seq 3); do echo $((i+1)); done", "cd src/deep && echo x > ../../a.txt", `d=$(mktemp -d); cd "$d" && touch a`, "make \\\n  all", "~/go/bin/lint run", "[ -f a ] || touch a",
		"echo x > /dev/stderr", "node -e 'console.log(a.key)'", "set -euo pipefail; bash build.sh", "transom config get llm.model",
	)...)
}

func TestLeavingTheSandboxNeedsARuleOfItsOwn(t *testing.T) {
	gate := newProject(t)
	escaping := func(line string) event.Intent {
		return event.Intent{Effect: event.EffectRun, Path: ".", Command: line, Escapes: true}
	}
	want(t, gate, policyOf(Auto, "+*", "+shell(docker build)"), Confirm, escaping("docker build ."), escaping("ls"))
	policy := policyOf(Auto, "+unsandboxed(docker)", "-shell(docker push)", "-unsandboxed(make)")
	want(t, gate, policy, Allow, escaping("docker build . | tail"), commandIn(".", "make"))
	want(t, gate, policy, Confirm, escaping("docker build . && go test"), escaping("ls"))
	want(t, gate, policy, Deny, escaping("docker push"), escaping("make"))
	if got := gate.Judge(Policy{Mode: Auto}, escaping("docker build .")).Suggested; !slices.Equal(got, []string{"unsandboxed(docker build)"}) {
		t.Errorf("got %v", got)
	}
}

func TestACommandIsSuggestedNarrowly(t *testing.T) {
	gate := newProject(t)
	for line, rules := range map[string]string{
		"go test ./... | tail":          "shell(go test)",
		"cd src && npm run build -- -v": "shell(npm run build)",
		"CI=1 timeout 9 pytest -x":      "shell(pytest)",
		"go vet > src/log && go vet":    "shell(go vet), edit(src/**)",
		"rm -rf 'my build' *.o":         "shell(=rm -rf 'my build' *.o)",
		"python3.12 -c 'print(1)'":      "shell(=python3.12 -c 'print(1)')",
		"git push origin main":          "shell(=git push origin main)",
		"git -C src status":             "shell(=git -C src status)",
		"uv run python a.py":            "shell(=uv run python a.py)",
		"sudo make install":             "shell(=sudo make install)",
		"PATH=. go test":                "shell(=PATH=. go test)",
		"make":                          "shell(=make)",
		"cat .env":                      "read(./.env)",
		"source .env":                   "shell(=source .env)",
		"go test && rm $x":              "",
	} {
		if got := strings.Join(gate.Judge(Policy{Mode: Ask}, commandIn(".", line)).Suggested, ", "); got != rules {
			t.Errorf("%s: got %q, want %q", line, got, rules)
		}
	}
}

// Every question about a line of readable commands comes with rules, which then allow it, and never get past a deny rule.
func TestSuggestedRulesAllowTheCall(t *testing.T) {
	gate := newProject(t)
	pick := func(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
	rapid.Check(t, func(t *rapid.T) {
		var parts []string
		for i := range rapid.IntRange(1, 3).Draw(t, "commands") {
			if i > 0 {
				parts = append(parts, pick(t, " && ", " | ", "; ", " || "))
			}
			parts = append(parts, pick(t, "", "", "CI=1 ", "X=1 ", "sudo ", "timeout 5 "), pick(t, "go test", "rm", "cat", "echo", "npm run build", "./run.sh", "python", "cp a.go", "ls"),
				pick(t, "", " a.go", " .env", " 'a b'", ` "it's"`, " *.go", " /elsewhere/a", " -x", " a,b", " '(x)'", " ~/a"), pick(t, "", "", " > src/log", " 2>&1", " > .git/x", " < notes", " >> /elsewhere/b"))
		}
		line := strings.Join(parts, "")
		intent, policy := commandIn(".", line), Policy{Mode: rapid.SampledFrom(Modes[1:]).Draw(t, "mode")}
		intent.Escapes = rapid.Bool().Draw(t, "escapes")
		asked := gate.Judge(policy, intent)
		for _, text := range asked.Suggested {
			policy.Allow = append(policy.Allow, Rule{Text: text})
		}
		if got := gate.Judge(policy, intent); got.Decision != Allow {
			t.Fatalf("%q with %v: %+v", line, asked.Suggested, got)
		}
		policy.Deny = []Rule{{Text: "shell(rm)"}}
		if got := gate.Judge(policy, intent); (got.Decision == Deny) != strings.Contains(line, "rm") {
			t.Fatalf("%q: %+v", line, got)
		}
	})
}

func TestMoreReadersArePlain(t *testing.T) {
	gate := newProject(t)
	policy := Policy{Mode: ReadOnly, Trusted: func() bool { return true }}
	gitReaders := lines("git status --short", "git log --oneline -5 main", "git --no-pager diff --stat HEAD~1", "git diff HEAD -- a.go", "git branch -a", "git log -n 3 --format=%s")
	for _, intent := range append(lines(
		"cd src && ls && cd .. && cat a.go", "sort -k2 a.go | uniq -c | cut -d/ -f1", "stat a.go", "which go", "find . -name '*.go' -not -path './.git/*'", "rg -n /api/ src",
		"grep -rn --include='*.go' a src", "rg --files", "sed -n 1,20p a.go", `sed -E 's/[a-z]+\/x/y/g; /^$/d' a.go`, "wc -l < a.go", "cat src/../a.go",
	), gitReaders...) {
		if got := gate.Judge(policy, intent); got.Decision != Allow || got.By != event.ByNature {
			t.Errorf("%s: got %+v", intent.Command, got)
		}
	}
	want(t, gate, Policy{Mode: ReadOnly}, Deny, gitReaders...)
	want(t, gate, policy, Deny, lines(
		"cd out", "cd missing; ls", "cd", "sort -o a.go a.go", "sort --compress-program=x a.go", "uniq a.go b", "find . -delete", "find . -fprint a", "find -L .", "find /elsewhere",
		"rg a", "rg a certs", "rg --pre x a src", "rg -L a src", "grep -r a", "grep -r -C 3 src", "rg --color never src", "sed 'w b' -e p", "grep -r -e a certs", "grep -r -- -x certs", "sed -i 1p a.go", "sed -n '1w b' a.go", "sed 's/a/b/e' a.go",
		"sed '1r .env' a.go", "sed 's/[/]/;s/w f/x/' a.go", "sed -f x a.go", "git diff", "git diff -- src", "git diff --stat -p", "git diff --stat -U3", "git diff --stat --output=a",
		"git diff /elsewhere/a a.go", "git log -p", "git log --format=%GG", "git status -v", "git branch new", "git branch -D a", "git -c core.pager=x log", "cd src && git status", "git show",
	)...)
}

func TestFootprint(t *testing.T) {
	gate := newProject(t)
	for line, paths := range map[string][2][]string{
		"sleep 1; cat a.go | wc -l":             {nil, {"a.go"}},
		"echo $USER > x/y/z.txt":                {{"x/y/z.txt", "x/y", "x"}, {"x/other", "a.go"}},
		"rm -rf src && mkdir -p n/m":            {{"src", "src/deep/a", "n", "n/m"}, {"src2", "a.go"}},
		"mv a.go src":                           {{"a.go", "src/a.go"}, {"src/b.go"}},
		"cp -r db copy":                         {{"copy/migrations/1.sql"}, {"db/migrations/1.sql"}},
		"sed -i 's/a/b/' a.go | tee shortcut/t": {{"a.go", "secrets/t"}, {"src/b.go"}},
		"chmod +x a.go":                         {{"a.go"}, {"src/b.go"}},
		"ln -s a.go link":                       {{"link"}, {"a.go"}},
	} {
		expected := gate.Footprint(commandIn(".", line))
		if expected == nil || slices.ContainsFunc(paths[0], func(path string) bool { return !expected(path) }) || slices.ContainsFunc(paths[1], expected) {
			t.Errorf("%s should change %v and not %v", line, paths[0], paths[1])
		}
	}
	if expected := gate.Footprint(commandIn("src", "touch c.go")); !expected("src/c.go") || expected("c.go") {
		t.Error("paths should start at the command's folder")
	}
	for _, line := range []string{
		"make", "rm $x", "rm *.go", "echo > $x", "echo $(make)", "cd src && touch a", "sed -i.bak 1d a.go", "sed -i '1w b' a.go", "cp -b a.go b", "ln -s a.go b; echo > b",
		"xargs rm", "./rm a", "PATH=. rm a", "sort -o b a.go", "rm 'a",
	} {
		if gate.Footprint(commandIn(".", line)) != nil {
			t.Errorf("%s should have no footprint", line)
		}
	}
}

func BenchmarkJudgeACommand(b *testing.B) {
	gate := NewGate(workspacetest.New(b, nil).Workspace, "", "")
	policy := policyOf(Ask, "+shell(go test)", "+edit(src/**)", "-shell(git push)", "-read(secrets/**)")
	for b.Loop() {
		gate.Judge(policy, commandIn(".", "go vet ./... && go test ./... 2>&1 | tail -20"))
	}
}
