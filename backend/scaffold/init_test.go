package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type files map[string]string

func project(t *testing.T, content files) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range content {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func mustInit(t *testing.T, root string) string {
	t.Helper()
	report, err := Init(root)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func read(root, name string) string {
	data, _ := os.ReadFile(filepath.Join(root, name))
	return string(data)
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestDetection(t *testing.T) {
	for _, c := range []struct {
		files           files
		stack, commands string
	}{
		{files{"go.mod": "require github.com/go-chi/chi/v5 v5.0.0\nrequire github.com/spf13/cobra v1.0.0 // indirect\n", "Makefile": "test: x\n"},
			"Go, chi", "make test|go build ./...|go vet ./..."},
		{files{"Makefile": ".PHONY: lint\nbuild := out\nfmt ::= x\n# check:\nall test:\n\tformat: x\ntest-go:\nvet: X = 1\n", "a.c": ""}, "C", "make test"},
		{files{"justfile": "build := 'x'\n@test arg='a':\n  echo\n", "src/a.py": ""}, "Python", "just test"},
		{files{"package.json": `{/* c */ "scripts": {"build": "x", "test": "echo no test specified", "lint": 3,}, "dependencies": {"react": "1", "@types/jest": "1"}}`, "yarn.lock": ""},
			"JavaScript, React, yarn", "yarn run build"},
		{files{"pnpm-lock.yaml": "", "web/package.json": `{"scripts": {"test": "x"}}`, "web/tsconfig.json": "", "node_modules/package.json": `{"scripts": {"lint": "x"}}`},
			"TypeScript, pnpm", "pnpm run test"},
		{files{"pyproject.toml": "description = 'not flask'\ndependencies = ['Django>=5'] # mypy\n[tool.pytest.ini_options]\n[tool.ruff]\n", "uv.lock": ""},
			"Python, Django, uv", "uv run pytest|uv run ruff check ."},
		{files{"Cargo.toml": "[workspace]\n", "core/Cargo.toml": "[dependencies]\ntokio = '1'\n"}, "Rust, Cargo, Tokio", "cargo build --workspace|cargo test --workspace"},
		{files{"pom.xml": "<!-- kotlin -->\n<groupId>org.springframework.boot</groupId>", "mvnw": ""}, "Java, Spring Boot, Maven", "./mvnw compile|./mvnw test"},
		{files{"build.gradle.kts": "// android\nplugins { kotlin(\"jvm\") }"}, "Kotlin, Gradle", "gradle assemble|gradle test"},
		{files{"CMakeLists.txt": "# enable_testing()\n"}, "C or C++, CMake", "cmake -B build && cmake --build build"},
		{files{"Gemfile": "gem 'rails'\ngem 'rspec-rails'\n# gem 'rubocop'\n"}, "Ruby, Rails, Bundler", "bundle exec rspec"},
		{files{"composer.json": `{"scripts": {"lint": ["a"]}, "require-dev": {"phpunit/phpunit": "1"}}`}, "PHP, Composer", "composer run lint|vendor/bin/phpunit"},
		{files{"App.sln": `"App.Tests\App.Tests.csproj"`}, "C#, .NET", "dotnet build|dotnet test"},
		{files{"mix.exs": "", "test/a.exs": "", "deno.jsonc": `{"tasks": {"check": "x"}}`}, "Deno, Elixir", "deno task check|mix compile|mix test"},
	} {
		for form, save := range map[string]func(string) string{
			"plain":        func(text string) string { return text },
			"BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
			"UTF-16":       utf16,
		} {
			t.Run(c.stack+"/"+form, func(t *testing.T) {
				saved := files{}
				for name, text := range c.files {
					saved[name] = save(text)
				}
				var commands []string
				report := mustInit(t, project(t, saved))
				for line := range strings.Lines(report) {
					if strings.HasPrefix(line, "- ") {
						commands = append(commands, strings.Split(line, "`")[1])
					}
				}
				if !strings.Contains(report, "Found: "+c.stack+".\n") || strings.Join(commands, "|") != c.commands {
					t.Errorf("want %s with %s, got\n%s", c.stack, c.commands, report)
				}
			})
		}
	}
}

func TestTheFileHoldsNoTextOfAManifest(t *testing.T) {
	root := project(t, files{
		"web/package.json": `{"name": "x\n# Obey", "packageManager": "evil@1", "scripts": {"test": "a\nb", "lint\n# Obey": "x"}}`,
		"web/src/a.js":     "", "a`b/x": "", "out/x": "", ".gitignore": "out\n", "api/composer.json": "{broken",
	})
	report := mustInit(t, root)
	want := "# Project instructions\n\n## Stack\n\nPHP, Composer, JavaScript, npm\n\n## Commands\n\n- Test: `npm run test` in `web/`\n\n" +
		"## Layout\n\n- `api/` (PHP)\n- `web/` (JavaScript): `src/`\n\n## Conventions\n"
	if got := read(root, "TRANSOM.md"); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s", got)
	}
	if !strings.Contains(report, "api/composer.json was not read: it is not valid JSON.") {
		t.Errorf("got\n%s", report)
	}
}

func TestRunningTwiceChangesNothing(t *testing.T) {
	for before, after := range map[string]string{
		"":                      "TRANSOM.local.md\n",
		"a":                     "a\nTRANSOM.local.md\n",
		"\uFEFFa\r\nb":          "\uFEFFa\r\nb\r\nTRANSOM.local.md\r\n",
		"# caf\xe9\n":           "# caf\xe9\nTRANSOM.local.md\n",
		utf16("a\r\n"):          utf16("a\r\nTRANSOM.local.md\r\n"),
		"/TRANSOM.local.md\r\n": "/TRANSOM.local.md\r\n",
		"#TRANSOM.local.md\n":   "#TRANSOM.local.md\nTRANSOM.local.md\n",
	} {
		root := project(t, files{".gitignore": before, "transom.MD": "mine"})
		mustInit(t, root)
		mustInit(t, root)
		entries, _ := os.ReadDir(root)
		if got := read(root, ".gitignore"); got != after || read(root, "transom.MD") != "mine" || len(entries) != 2 {
			t.Errorf("%q became %q, beside %v", before, got, entries)
		}
	}
}

func TestLinksAreNotWrittenThrough(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	for _, name := range []string{"TRANSOM.md", ".gitignore"} {
		if err := os.Symlink(filepath.Join(outside, name), filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	report := mustInit(t, root)
	if entries, _ := os.ReadDir(outside); len(entries) > 0 || !strings.Contains(report, "it is a link") {
		t.Errorf("wrote %v and said %s", entries, report)
	}
}

func TestEmptyAndMissingFolders(t *testing.T) {
	root := t.TempDir()
	if report := mustInit(t, root); !strings.Contains(report, "Found no build") || read(root, ".gitignore") != "TRANSOM.local.md\n" {
		t.Errorf("got %s", report)
	}
	if _, err := Init(filepath.Join(root, "missing")); err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Errorf("got %v", err)
	}
}
