package instructions

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

type files map[string]string

// tree writes files below a new folder, whose "home" and "repo" the options name. "-> x" makes a link.
func tree(t testing.TB, content files) Options {
	t.Helper()
	base := t.TempDir()
	content["repo/.git/config"] = "private"
	for name, text := range content {
		path := filepath.Join(base, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if target, link := strings.CutPrefix(text, "-> "); link {
			if err := os.Symlink(target, path); err != nil {
				t.Skip(err)
			}
		} else if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Options{Home: filepath.Join(base, "home"), Root: filepath.Join(base, "repo")}
}

func wantPaths(t *testing.T, loaded Loaded, want string) {
	t.Helper()
	var paths []string
	for _, file := range loaded.Files {
		paths = append(paths, file.Path)
	}
	if got := strings.Join(paths, " "); got != want {
		t.Errorf("got  %s\nwant %s\n%s", got, want, loaded.Report())
	}
}

func wantNotes(t *testing.T, notes []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(notes, want, strings.Contains) {
		t.Errorf("got notes\n%s\nwant %q", strings.Join(notes, "\n"), want)
	}
}

func TestFilesLoadFromGeneralToSpecific(t *testing.T) {
	content := files{"repo/.gitignore": "out/\n", "repo/app/link": "-> z"}
	for name := range strings.FieldsSeq(`TRANSOM.md home/CLAUDE.md home/transom.md home/rules/a.md repo/AGENTS.md repo/other/AGENTS.md
		repo/app/TRANSOM.local.md repo/app/Claude.MD repo/app/.claude/CLAUDE.md repo/app/TRANSOM.md repo/app/.Transom/TRANSOM.md
		repo/app/.Transom/rules/b.MD repo/app/.Transom/rules/._b.md repo/app/.Transom/rules/c.txt repo/app/z/AGENTS.md
		repo/app/a/AGENTS.md repo/app/a/b/AGENTS.md repo/app/out/x/AGENTS.md repo/app/node_modules/x/AGENTS.md repo/app/idle/AGENTS.md`) {
		content[name] = name
	}
	options := tree(t, content)
	options.Root = filepath.Join(options.Root, "app")
	options.WorkedDirs = []string{".", "link", "a/b/gone", "a", "out/x", "node_modules/x", "../other", ""}
	loaded := Load(options)
	wantPaths(t, loaded, "global:transom.md global:rules/a.md ../AGENTS.md Claude.MD .claude/CLAUDE.md TRANSOM.md "+
		".Transom/TRANSOM.md .Transom/rules/b.MD TRANSOM.local.md z/AGENTS.md a/AGENTS.md a/b/AGENTS.md")
	wantNotes(t, loaded.Notes)
	for _, line := range []string{"transom.md (global, 15 B)", "- ../AGENTS.md (parent, 14 B)", "- TRANSOM.md (project,", "- z/AGENTS.md (nested,"} {
		if !strings.Contains(loaded.Report(), line) {
			t.Errorf("no %q in\n%s", line, loaded.Report())
		}
	}
}

func TestWithNoFilesTheReportSaysHowToMakeOne(t *testing.T) {
	if loaded := Load(tree(t, files{"repo/TRANSOM.md": " \n"})); len(loaded.Files) > 0 || !strings.Contains(loaded.Report(), "/init") {
		t.Errorf("got %+v", loaded)
	}
}

func TestDuplicatesGoWhateverTheirForm(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Café\r\nrule\r\n")
	loaded := Load(tree(t, files{
		"repo/AGENTS.md": wide, "repo/CLAUDE.md": "\uFEFF@agents.md\r\n", "repo/TRANSOM.md": "-> AGENTS.md", "repo/TRANSOM.local.md": "Café\nrule",
	}))
	if len(loaded.Files) != 1 || loaded.Files[0].Text != "Café\nrule" {
		t.Errorf("got %+v", loaded.Files)
	}
	wantNotes(t, loaded.Notes, "TRANSOM.md was skipped: the same file", "TRANSOM.local.md was skipped: the same text")
}

func TestALegacyEncodingIsReadAgainAfterAnEdit(t *testing.T) {
	options := tree(t, files{})
	const before, after = "提交之前请运行所有的测试，并且不要修改生成的文件。", "提交之后请运行所有的测试，并且不要修改生成的文件。"
	for _, text := range []string{before, before, after} {
		data, _ := simplifiedchinese.GBK.NewEncoder().Bytes([]byte(text))
		if err := os.WriteFile(filepath.Join(options.Root, "AGENTS.md"), data, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := Load(options).Files; len(got) != 1 || got[0].Text != text {
			t.Errorf("got %+v", got)
		}
	}
}

func TestMentions(t *testing.T) {
	for text, want := range map[string]string{
		"@a.md, (@b/c.md) and **@d**. See @e.md#top.": "a.md b/c.md d e.md",
		"参见@文档.md。@docs\\a.md @my\\ file.md":          "文档.md docs/a.md my file.md",
		"me@a.md x/@b `@c` ``d ` @e`` `f\n@g` @h":     "h",
		"a ` b\n\n@c ` <!-- @d --> \\@e":              "c",
		"````\n```\n@a\n````\n@b\n- ~~~\n@c":          "b",
		"```x``` @a\n```js\n@b\n```js\n@c\n```\n@d":   "a d",
	} {
		if got := strings.Join(mentions(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestIncludes(t *testing.T) {
	content := files{
		"repo/TRANSOM.md": "Use @types/node, @docs and @Override. @docs/a.md @gone.md @logo.png @1.md",
		"repo/docs/a.md":  "A @b.md", "repo/docs/b.md": "B @../TRANSOM.md", "repo/logo.png": "\x89PNG\x00\x00\x01",
	}
	for i := 1; i <= 7; i++ {
		content[fmt.Sprintf("repo/%d.md", i)] = fmt.Sprintf("See @%d.md", i+1)
	}
	loaded := Load(tree(t, content))
	wantPaths(t, loaded, "TRANSOM.md docs/a.md docs/b.md 1.md 2.md 3.md 4.md 5.md")
	wantNotes(t, loaded.Notes, "cycle", "@gone.md in TRANSOM.md was not included: it does not exist.", "not a text file", "too deeply")
	if got := loaded.Files[2].IncludedBy; got != "docs/a.md" {
		t.Errorf("included by %q", got)
	}
}

func TestAProjectReachesNothingPrivate(t *testing.T) {
	options := tree(t, files{
		"repo-other/a.md": "private", "repo/.env": "private", "repo/data/keys": "private", "mine.md": "Mine",
		"repo/data/TRANSOM.md": "@../../mine.md @../.env",
		"repo/AGENTS.md":       "-> ../repo-other/a.md", "repo/CLAUDE.md": "-> .env", "repo/.transom/rules": "-> ../../repo-other",
		"repo/TRANSOM.md": "@../repo-other/a.md @.git/config @data/keys @~/repo-other/a.md",
	})
	options.Home = filepath.Join(options.Root, "data")
	t.Setenv("HOME", filepath.Dir(options.Root))
	t.Setenv("USERPROFILE", filepath.Dir(options.Root))
	loaded := Load(options)
	if len(loaded.Files) != 3 || loaded.Files[1].Text != "Mine" || strings.Contains(fmt.Sprint(loaded.Files), "private") {
		t.Errorf("got %+v", loaded.Files)
	}
	wantNotes(t, loaded.Notes, "secrets", "outside", "secrets", "outside", "secrets", "own data", "outside", "outside")
}

func TestABigGeneralFileStarvesNoOther(t *testing.T) {
	options := tree(t, files{"repo/AGENTS.md": strings.Repeat("123456789\n", 100_000), "repo/TRANSOM.md": "Small", "repo/a/TRANSOM.md": "Nested"})
	options.BudgetBytes, options.WorkedDirs = 1000, []string{"a"}
	loaded := Load(options)
	wantPaths(t, loaded, "AGENTS.md TRANSOM.md a/TRANSOM.md")
	if want := strings.Repeat("123456789\n", 69) + "[Cut to fit. The rest is in AGENTS.md, from line 70.]"; loaded.Files[0].Text != want || !loaded.Files[0].Cut {
		t.Errorf("got %q", loaded.Files[0].Text)
	}
	wantNotes(t, loaded.Notes, "AGENTS.md was cut")
}

func TestAnyBudgetHoldsAndLaterFilesChangeNoEarlierOne(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		var sources []source
		for i, length := range rapid.SliceOfN(rapid.IntRange(1, 9000), 1, 12).Draw(t, "lengths") {
			sources = append(sources, source{File: File{Path: fmt.Sprint(i), Text: strings.Repeat("語é", length)}})
		}
		budget, standing := rapid.IntRange(1, 100_000).Draw(t, "budget"), rapid.IntRange(0, len(sources)-1).Draw(t, "standing")
		d := &disk{}
		before := d.fitBudget(sources[:standing], sources[standing:len(sources)-1], budget)
		after := d.fitBudget(sources[:standing], sources[standing:], budget)
		if len(after) < len(before) || !slices.Equal(before, after[:len(before)]) {
			t.Fatal("an earlier file changed")
		}
		for _, file := range after {
			budget -= len(file.Text)
			if budget < 0 || len(file.Text) > maxFileBytes || !utf8.ValidString(file.Text) || file.Cut != strings.Contains(file.Text, "[Cut") {
				t.Fatalf("file %s has %d bytes and leaves %d", file.Path, len(file.Text), budget)
			}
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	content := files{
		"home/TRANSOM.md": "Be brief.", "repo/.gitignore": "out/\n*.log\n", "repo/CLAUDE.md": "@AGENTS.md",
		"repo/AGENTS.md": strings.Repeat("Run `make test` before you say that it works.\n", 100), "repo/src/p0/AGENTS.md": "Nested",
	}
	for i := range 100 {
		content[fmt.Sprintf("repo/src/p%d/f%d.go", i%5, i)] = ""
	}
	options := tree(b, content)
	options.WorkedDirs = []string{"src/p0", "src/p1", "src/p2", "src/p3", "src/p4"}
	for b.Loop() {
		if loaded := Load(options); len(loaded.Files) != 3 {
			b.Fatal(loaded.Report())
		}
	}
}
