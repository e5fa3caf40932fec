package search_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"transom/backend/search"
	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func run(ctx context.Context, w *workspace.Workspace, path string, query search.Query) (search.Result, error) {
	if query.Limit == 0 {
		query.Limit = 1000
	}
	s, err := search.New(query)
	if err != nil {
		return search.Result{}, err
	}
	start, _ := w.Resolve(path)
	return s.Run(ctx, w, start)
}

func names(t *testing.T, w *workspace.Workspace, path string, query search.Query) string {
	t.Helper()
	result, err := run(t.Context(), w, path, query)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, file := range result.Files {
		found = append(found, file.Name)
	}
	return strings.Join(found, " ")
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	p := workspacetest.New(t, map[string]string{"sub/.gitignore": "\uFEFF!keep.log\r\n/local\r\n"})
	for name := range strings.FieldsSeq("a.log a.go b.go #x !y {a,b} local build/x src/a.log src/a.go src/build src/x/a/a/b sub/keep.log sub/local sub/d/local out/keep out/drop excluded") {
		p.Write(name, "")
	}
	git := func(args ...string) string {
		command := exec.Command("git", append([]string{"-c", "core.excludesFile=" + os.DevNull}, args...)...)
		command.Dir = p.Root()
		output, err := command.Output()
		p.Must(err)
		return string(output)
	}
	git("init", "-q")
	p.Write(".git/info/exclude", "excluded\n")
	for _, rules := range []string{
		"*.log", "build/", "/build", "*.log\n!src", "*\n!*/\n!*.go", "out/**\n!out/keep", "out/\n!out/keep", "out/*\n!out/keep", "**/a/b", "src/**/b",
		"[!a].go", "#x", `\#x`, `\!y`, "{a,b}", "a.go  ", "\uFEFFa.go\r\nb.go\r\n", "[", "?.go", "/*\n!/src",
	} {
		p.Write(".gitignore", rules)
		want, got := strings.Fields(git("ls-files", "--others", "--exclude-standard")), strings.Fields(names(t, p.Workspace, ".", search.Query{}))
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %v\nwant %v", rules, got, want)
		}
	}
}

func TestIgnoreFilesAroundTheProject(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"../.gitignore": "*.up\n", ".gitignore": "dist/**\n", "a.up": "", "b": "", "dist/c/d": ""})
	expect := func(path, want string) {
		t.Helper()
		if got := names(t, p.Workspace, path, search.Query{Glob: "!.gitignore"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect(".", "a.up b")
	expect("dist/c", "dist/c/d")
	expect("dist", "dist/c/d")
	p.Write("../.git/", "")
	expect(".", "b")
	p.Write("../.gitignore", "*\n")
	expect(".", "a.up b")
	p.Write(".git", "gitdir: ../.git/worktrees/w\n")
	p.Write("../.git/worktrees/w/commondir", "../..\n")
	p.Write("../.git/info/exclude", "b\n")
	expect(".", "a.up")
}

func TestWhatIsFound(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		".hidden": "Total", "a/x.go": "func Total()\r\n", "a/y_test.go": "total", "b.ts": "ΟΔΟΣ colour", "binary": "Total\x00\x01",
		"utf16": "\xFF\xFET\x00o\x00t\x00a\x00l\x00", "cp1251": "// \xC8\xF2\xEE\xE3\xEE\n", "../outside/z": "Total",
	})
	p.Link("dirlink", "../outside")
	p.Link("filelink", "../outside/z")
	for query, want := range map[search.Query]string{
		{Pattern: "Total"}:                    ".hidden a/x.go utf16",
		{Pattern: "TOTAL", IgnoreCase: true}:  ".hidden a/x.go a/y_test.go utf16",
		{Pattern: "[Tt]otal", Glob: "*.go"}:   "a/x.go a/y_test.go",
		{Pattern: `\(\)$`}:                    "a/x.go",
		{Pattern: "итого", IgnoreCase: true}:  "cp1251",
		{Pattern: "οδος", IgnoreCase: true}:   "b.ts",
		{Pattern: "colou?r|^func|(nope)+"}:    "a/x.go b.ts",
		{Pattern: `nope|^[a-z]{5}$`}:          "a/y_test.go",
		{Glob: "*.{go,ts}"}:                   "a/x.go a/y_test.go b.ts",
		{Glob: "./a/**/*_test.go"}:            "a/y_test.go",
		{Glob: "a/"}:                          "a/x.go a/y_test.go",
		{Glob: "B.TS", IgnoreCase: true}:      "b.ts",
		{Pattern: "otal", Glob: "!{*.go,.*}"}: "utf16",
	} {
		if got := names(t, p.Workspace, ".", query); got != want {
			t.Errorf("%+v: got %q, want %q", query, got, want)
		}
	}
	for query, want := range map[search.Query]string{
		{Pattern: "Total("}: "missing closing )", {Pattern: "(?=a)"}: "lookaround", {Pattern: `a\nb`}: "spans lines", {Glob: "[a"}: "not valid",
	} {
		_, err := search.New(query)
		p.ExpectError(err, want)
	}
}

func TestLimitKeepsTheFirstInOrder(t *testing.T) {
	p := workspacetest.New(t, nil)
	for i := range 600 {
		p.Write(fmt.Sprintf("f%03d", i), "hit\nhit\n")
	}
	if got := names(t, p.Workspace, ".", search.Query{Pattern: "hit", Limit: 5}); got != "f000 f001 f002" {
		t.Errorf("got %q", got)
	}
	for limit, more := range map[int]bool{1199: true, 1200: false} {
		if result, _ := run(t.Context(), p.Workspace, ".", search.Query{Pattern: "hit", Limit: limit}); result.More != more {
			t.Errorf("limit %d: More is %v", limit, result.More)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := run(ctx, p.Workspace, ".", search.Query{Pattern: "hit"}); !errors.Is(err, context.Canceled) || len(result.Files) > 0 {
		t.Errorf("a cancelled search gave %d files, %v", len(result.Files), err)
	}
}
