package search_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"transom/backend/search"
	"transom/backend/workspace/workspacetest"
)

func sweep(t *testing.T, p workspacetest.Project, query search.TextQuery, unsaved map[string]string) (files []search.FileHits, coverage search.Coverage) {
	checked, err := search.NewText(query)
	p.Must(err)
	coverage = checked.Sweep(t.Context(), p.Root(), unsaved, func(more []search.FileHits) { files = append(files, more...) })
	return files, coverage
}

func TestTextQueries(t *testing.T) {
	const text = "get getAll Get\n😀 кот котик a.b\n总价是 axb\n"
	for want, query := range map[string]search.TextQuery{
		"1:1 get|1:5 get|1:12 Get":    {Text: "get"},
		"1:12 Get":                    {Text: "Get", MatchCase: true},
		"2:4 кот":                     {Text: "КОТ", WholeWord: true},
		"3:1 总价":                      {Text: "总价", WholeWord: true},
		"1:1 get|1:5 getAll|1:12 Get": {Text: "get|getAll", WholeWord: true, Regex: true},
		"2:14 a.b":                    {Text: "a.b"},
		"2:14 a.b [. ]|3:5 axb [x ]":  {Text: "a(.)b(c)?$", Regex: true},
		"1:12 Get\n😀":                 {Text: `get\n.`, Regex: true},
		"":                            {Text: `b\s`, Regex: true},
	} {
		checked, err := search.NewText(query)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, hit := range checked.In("a", text, 10).Hits {
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%d:%d %s %s", hit.Line, hit.Column, hit.Text, hit.Groups), " []"))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%+v found %q, want %q", query, got, want)
		}
	}
}

func TestBadTextQueriesSayWhy(t *testing.T) {
	for want, query := range map[string]search.TextQuery{
		"missing closing ) in a(": {Text: "a(", Regex: true},
		"Lookaround":              {Text: "(?<=a)b", Regex: true},
		"backreferences":          {Text: `(a)\1`, Regex: true},
		"glob [a is not valid":    {Text: "a", Exclude: "*.go, [a"},
		"10000 bytes":             {Text: strings.Repeat("a", 10_001)},
	} {
		if _, err := search.NewText(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSweepPicksFiles(t *testing.T) {
	p := workspacetest.New(t, map[string]string{
		".gitignore": "*.log\n", "a.log": "hit", "a.go": "hit", "open.go": "hit", "blob": "hit\x00\x01", ".git/x": "hit", "node_modules/m.js": "hit",
		"src/b.ts": "\xff\xfeh\x00i\x00t\x00", "src/.gitignore": "gen\n", "src/gen/c.ts": "hit", "web/src/d.tsx": "hit",
	})
	for _, c := range []struct {
		query search.TextQuery
		want  string
	}{
		{search.TextQuery{}, "src/new.ts a.go src/b.ts web/src/d.tsx"},
		{search.TextQuery{Ignored: true, Exclude: "src"}, "a.go a.log node_modules/m.js"},
		{search.TextQuery{Include: "./src/"}, "src/new.ts src/b.ts"},
		{search.TextQuery{Include: "./web/src/*.tsx"}, "web/src/d.tsx"},
		{search.TextQuery{Include: "*.{go,tsx}, nothing"}, "a.go web/src/d.tsx"},
		{search.TextQuery{Include: "src/**", Exclude: ".ts"}, "web/src/d.tsx"},
	} {
		c.query.Text = "hit"
		files, _ := sweep(t, p, c.query, map[string]string{"open.go": "edited away", "src/new.ts": "hit"})
		var got []string
		for _, file := range files {
			got = append(got, file.Path)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%+v found %q, want %s", c.query, got, c.want)
		}
	}
}

func TestSweepEndsAtItsCapOrWhenCancelled(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"a": strings.Repeat("я ", search.MaxHits), "b/c": "я"})
	files, coverage := sweep(t, p, search.TextQuery{Text: "я", MatchCase: true}, nil)
	if len(files) != 1 || len(files[0].Hits) != search.MaxHits || !coverage.Capped {
		t.Fatalf("got %d files and %+v", len(files), coverage)
	}
	if hit := files[0].Hits[999]; hit.From != 1998 || !strings.HasPrefix(hit.Before, "…я") || len(hit.Before+hit.After) > 300 {
		t.Errorf("a hit in a long line is %+v", hit)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	checked, _ := search.NewText(search.TextQuery{Text: "я"})
	checked.Sweep(ctx, p.Root(), nil, func([]search.FileHits) { t.Error("a cancelled search went on") })
}
