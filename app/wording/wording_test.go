package wording

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"transom/backend/config"
)

var tidy = flag.Bool("tidy", false, "sort the catalogs, drop stale translations and add empty ones for new messages")

var pluralForms = map[string]int{"ru": 3, "zh-CN": 1}

func folderOf(language string) string {
	return filepath.Join("../../frontend/src/locales", language, "go")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheWindowCanTranslateWhatGoSays(t *testing.T) {
	code := must(readSource(os.DirFS("../.."), englishList))
	for _, setting := range config.Definitions {
		code.add("config", setting.Title, setting.Group, setting.Description)
		for _, choice := range setting.Choices {
			// A language goes by its own name.
			if setting.Key != "ui.language" {
				code.add("config", "choice|"+choice)
			}
		}
	}
	for entry := range code.idle {
		t.Errorf("english.txt names what is not there: %s", entry)
	}
	for language := range pluralForms {
		listed := must(readCatalogs(folderOf(language)))
		code.add(system, slices.Collect(maps.Keys(listed[system+".json"]))...)
		for message := range listed[composed+".json"] {
			code.add(composed, message)
			if missing := code.lacks(message); missing != "" {
				t.Errorf("%s.json: Go no longer has the word %q of: %s", composed, missing, message)
			}
		}
	}
	for language, forms := range pluralForms {
		found := must(readCatalogs(folderOf(language)))
		if *tidy {
			old := found
			found = old.tidied(code.homes)
			if err := found.write(folderOf(language), old); err != nil {
				t.Fatal(err)
			}
		}
		if faults := found.faults(code.homes, forms); len(faults) > 0 {
			t.Errorf("%s: run `go test -tags sqlite_fts5 ./app/wording -tidy` and see docs/translations.md\n%s", language, strings.Join(faults, "\n"))
		}
	}
}

func TestMessagesAreFoundAndTheRestIsLeft(t *testing.T) {
	file := func(body string) *fstest.MapFile { return &fstest.MapFile{Data: []byte("package p\n" + body)} }
	code := must(readSource(fstest.MapFS{
		"backend/a/a.go": file(`
			var hint = "Only the model reads this."
			func f() {
				fmt.Errorf("%.40q was not saved: %v", name, err)
				warn("The host " + host + " was not found.\nTry again in " + fmt.Sprintf("%.1f seconds", wait))
				text += ", as you amended it"
				warn(cause + " The run goes on. " + remedy)
				strings.Contains(text, "rate limit")
				query("SELECT id FROM events WHERE type = ?", "llm.model", "Some Name")
			}`),
		"backend/a/a_test.go":   file(`var a = "A test says this."`),
		"backend/tool/b/b.go":   file(`var a, b, c = errors.New("give a path"), "It is done.", "Listed " + count(n, "file", "files")`),
		"app/cli/cli.go":        file(`var a = "The command line says this."`),
		"app/apptest/helper.go": file(`var a = "A helper says this."`),
	}, "# A note\napp/cli backend/a:hint backend/gone\n> Some Name\n"))

	want := []string{
		"%d file", "%d files", "%d seconds", "%q was not saved: %w", "%s, as you amended it", "Listed %s",
		"The host %s was not found.", "The run goes on.", "Try again in %s",
	}
	if got := slices.Sorted(maps.Keys(code.homes)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := slices.Collect(maps.Keys(code.idle)); !slices.Equal(got, []string{"backend/gone"}) {
		t.Errorf("idle entries: %q", got)
	}
}

func TestFaultsOfACatalogAreNamed(t *testing.T) {
	const message = "%q has %d lines: %w"
	for text, fault := range map[string]string{
		"{+3}: {1} {2} {2|a|b|c}": "",
		"":                        "no translation",
		"{1} {2}":                 "wrong places",
		"{1} {2} {3}":             "wrong places",
		"{+1} {2} {+3}":           "wrong places",
		"{1} {2} {+3} {4}":        "wrong places",
		"{1} {2} {2|a|b} {+3}":    "wrong places",
	} {
		want := []string{"a.json: stale: Gone"}
		if fault != "" {
			want = append(want, "a.json: "+fault+": "+message)
		}
		slices.Sort(want)
		got := catalogs{"a.json": {message: text, "Gone": "x"}}.faults(map[string]string{message: "a.json"}, 3)
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
