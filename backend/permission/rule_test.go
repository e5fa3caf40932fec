package permission

import (
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/workspace/workspacetest"
)

// policyOf takes rules marked + for allow, ? for ask and - for deny.
func policyOf(mode Mode, marked ...string) Policy {
	policy := Policy{Mode: mode}
	lists := map[byte]*[]Rule{'+': &policy.Allow, '?': &policy.Ask, '-': &policy.Deny}
	for _, text := range marked {
		*lists[text[0]] = append(*lists[text[0]], Rule{Text: text[1:], Layer: "user"})
	}
	return policy
}

func reading(path string) event.Intent {
	return event.Intent{Effect: event.EffectRead, Tool: "file_read", Path: path, Outside: strings.HasPrefix(path, "/")}
}

func editing(path string) event.Intent {
	return event.Intent{Effect: event.EffectWrite, Tool: "file_patch", Path: path, Outside: strings.HasPrefix(path, "/")}
}

func want(t *testing.T, gate *Gate, policy Policy, decision Decision, intents ...event.Intent) {
	t.Helper()
	for _, intent := range intents {
		if got := gate.Judge(policy, intent); got.Decision != decision {
			t.Errorf("%s %s %.100q under %v: got %d (%s), want %d", intent.Effect, intent.Path, intent.Command, policy, got.Decision, got.Reason, decision)
		}
	}
}

func TestAnInvalidRuleIsRefusedWithTheWayOut(t *testing.T) {
	for _, text := range []string{
		"shell", "git_*", "*", "mcp__github__*", "mcp__github", "Edit", "Write", "Bash", "Bash(*)", "Bash(npm run test:*)", "Read(./.env)", " read ( *.pem ) ",
		"edit(src/**/*.{ts,tsx})", "file_patch(docs/)", "unsandboxed(docker build)", "shell(=rm -rf 'my build')", "read(~/notes)", "read(app/(shop)/**)",
	} {
		if err := CheckRule(text, true); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	for text, way := range map[string]string{
		"shel(rm)": "no tool", "git_comit": "no tool", "gti_*": "no tool", "rm -rf": "shell(COMMAND)", ".env": "read(GLOB)", "WebFetch(a.example/doc)": "no scheme or path",
		"shell(rm": "closing parenthesis", "shell()": "empty", "git_commit(x)": "no parentheses", "read([a)": "not valid", "read(!a)": "negated",
		"read(a, b)": "one glob", "read(a) read(b)": "one glob", "shell(rm, sudo)": "one for each", "shell(rm) shell(sudo)": "comma between",
		`shell("git push")`: "no quotes", "shell(“git push”)": "no quotes",
		"shell(curl | sh)": "one program", "shell(X=1)": "one program", "shell(echo 'a)": "as the shell would", "read(a\nb)": "one line",
	} {
		if err := CheckRule(text, true); err == nil || !strings.Contains(err.Error(), way) {
			t.Errorf("%q: got %v, want %q", text, err, way)
		}
	}
}

func TestDenyWinsOverAskOverAllow(t *testing.T) {
	gate := newGate(t)
	policy := policyOf(Ask, "+edit(src/**)", "?edit(src/db/**)", "-edit(src/db/schema.sql)", "+edit(src/db/schema.sql)")
	want(t, gate, policy, Allow, editing("src/a.go"), reading("src/db/schema.sql"))
	want(t, gate, policy, Confirm, editing("src/db/a.go"), editing("a.go"), editing("src2/a.go"))
	got := gate.Judge(policy, editing("src/db/schema.sql"))
	if got.Decision != Deny || got.Ruling != (event.Ruling{
		By: event.ByRule, Rule: "edit(src/db/schema.sql)", Layer: "user", Reason: "The rule edit(src/db/schema.sql) in the user layer forbids changing src/db/schema.sql.",
	}) {
		t.Errorf("got %+v", got)
	}
	if got := gate.Judge(policy, editing("src/db/a.go")); got.Suggested != nil {
		t.Errorf("an allow rule can't help against an ask rule, yet %v is suggested", got.Suggested)
	}
	want(t, gate, policyOf(ReadOnly, "+edit", "+edit(a.go)", "+*"), Deny, editing("a.go"))
	want(t, gate, policyOf(Auto, "-tool_of_a_later_release"), Confirm, reading("a.go"))
}

func TestGlobs(t *testing.T) {
	gate := newGate(t)
	for pattern, paths := range map[string][2][]string{
		"*.log":                           {{"a.log", "x/y/a.log", "A.LOG", "/elsewhere/a.log"}, {"a.logs"}},
		"secrets":                         {{"secrets", "secrets/a", "x/secrets/y/a"}, {"secrets2/a", "."}},
		"secrets/":                        {{"x/secrets/a"}, {"a"}},
		"./a.txt":                         {{"a.txt"}, {"x/a.txt"}},
		"/build":                          {{"build/a"}, {"x/build/a"}},
		"src/*.go":                        {{"src/a.go"}, {"src/x/a.go", "x/src/a.go"}},
		"**/gen/**":                       {{"gen/a", "x/gen/y/a"}, {"general/a"}},
		`src\db\**`:                       {{"src/db/a"}, {"src/a"}},
		`"my notes/**"`:                   {{"my notes/a"}, {"my/a"}},
		"my\u00a0notes\u200b/**":          {{"my notes/a", "my\u00a0notes/a"}, {"mynotes/a"}},
		"caf\u00e9/**":                    {{"cafe\u0301/a"}, {"cafe/a"}},
		`app/\[id\]/**`:                   {{"app/[id]/a"}, {"app/i/a"}},
		"{a,b}/*.{ts,tsx}":                {{"a/x.ts", "b/x.tsx"}, {"c/x.ts"}},
		gate.workspace.Root() + "/lib/**": {{"lib/a"}, {"a"}},
	} {
		policy := policyOf(Auto, "-read("+pattern+")")
		for _, path := range paths[0] {
			want(t, gate, policy, Deny, reading(path), editing(path))
		}
		for _, path := range paths[1] {
			want(t, gate, policy, Allow, reading(path), editing(path))
		}
	}
}

func TestRulesByTool(t *testing.T) {
	gate := newGate(t)
	write := event.Intent{Effect: event.EffectWrite, Tool: "file_write", Path: "docs/a.md"}
	want(t, gate, policyOf(Ask, "+file_patch(docs/**)"), Allow, editing("docs/a.md"))
	want(t, gate, policyOf(Ask, "+file_patch(docs/**)"), Confirm, write, editing("a.md"))
	want(t, gate, policyOf(Ask, "+Write"), Allow, write, editing("a.md"))
	want(t, gate, policyOf(Auto, "-file_*"), Deny, write, reading("a.md"))
	want(t, gate, policyOf(Auto, "?update_notebook"), Confirm, event.Intent{Effect: event.EffectNone, Tool: "update_notebook"})

	commit := event.Intent{Effect: event.EffectRun, Tool: "git_commit", Path: ".", Command: "git commit -m 'a; rm b' -- a.go"}
	wantDecisions(t, gate, commit, Deny, Confirm, Confirm, Allow)
	want(t, gate, policyOf(Ask, "+git_*", "-shell(rm)"), Allow, commit)
	want(t, gate, policyOf(Auto, "+git_*", "-shell(git commit)"), Deny, commit)

	pull := event.Intent{Effect: event.EffectNetwork, Tool: "git_pr", Path: ".", Command: "gh pr create"}
	wantDecisions(t, gate, pull, Deny, Confirm, Confirm, Confirm)
	want(t, gate, policyOf(Ask, "+git_pr"), Allow, pull)
	want(t, gate, policyOf(Ask, "+git_pr", "?shell(gh)"), Confirm, pull)
	want(t, gate, policyOf(Auto, "+shell", "+shell(gh)"), Confirm, pull)
	want(t, gate, policyOf(Ask, "+mcp__docs"), Allow, event.Intent{Effect: event.EffectNetwork, Tool: "mcp__docs__find"})
}

func TestOnlyARuleThatNamesAGuardedPathOpensIt(t *testing.T) {
	p := workspacetest.New(t, nil)
	gate := NewGate(p.Workspace, p.Abs("home"), "")
	wide := policyOf(Auto, "+*", "+edit", "+Read", "+file_patch", "+edit(**)", "+edit(./**)", "+edit(api/**)", "+edit(*.json)", "+edit(.*)", "+edit(*.db)")
	for path, naming := range map[string]string{
		"api/.env": ".env", ".env.local": ".env*", "api/tls.pem": "*.pem", ".git/hooks/pre-commit": ".git/hooks/**", ".mcp.json": "./.mcp.json",
		".transom/settings.local.json": ".transom/settings*.json", ".transom/hooks/stop.sh": ".transom/hooks/", ".claude/settings.json": ".claude/settings.json",
		"home/transom.db": "home/**", "/elsewhere/a.json": "//elsewhere/**",
	} {
		want(t, gate, wide, Confirm, reading(path), editing(path))
		want(t, gate, policyOf(Ask, "+edit("+naming+")"), Allow, reading(path), editing(path))
		want(t, gate, policyOf(Auto, "+read("+naming+")"), Confirm, editing(path))
	}
}

func TestAddedFoldersCountAsTheProject(t *testing.T) {
	gate, policy := newGate(t), policyOf(Edits, "-edit(*.lock)")
	policy.Folders = []string{"/elsewhere/lib"}
	want(t, gate, policy, Allow, reading("/elsewhere/lib/a"), editing("/elsewhere/lib/a"))
	want(t, gate, policy, Confirm, reading("/elsewhere/lib2/a"), reading("/elsewhere/lib/.env"))
	want(t, gate, policy, Deny, editing("/elsewhere/lib/a.lock"))
}

func TestAPathIsSuggestedNarrowly(t *testing.T) {
	gate := newGate(t)
	for rule, intent := range map[string]event.Intent{
		"edit(src/cart/**)": editing("src/cart/a.go"), "edit(./go.mod)": editing("go.mod"), "read(./.env)": reading(".env"), "edit(api/.env)": editing("api/.env"),
		"read(/elsewhere/a)": reading("/elsewhere/a"), `edit(app/\[id\]/**)`: editing("app/[id]/page.ts"), "edit(./~/**)": editing("~/a"),
	} {
		if got := gate.Judge(Policy{Mode: Ask}, intent).Suggested; !slices.Equal(got, []string{rule}) {
			t.Errorf("%s: got %v, want %s", intent.Path, got, rule)
		}
	}
}
