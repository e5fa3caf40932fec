package pathindex

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"transom/backend/fuzzy"
	"transom/backend/workspace/workspacetest"
)

func indexOf(t *testing.T, limits Limits, names ...string) (*Index, workspacetest.Project) {
	p := workspacetest.New(t, nil)
	for _, name := range names {
		p.Write(name, "")
	}
	index := New(p.Root(), limits, func() {})
	t.Cleanup(index.Close)
	return index, p
}

func found(index *Index, query string, limit int, folders bool) (paths []string) {
	<-index.Refresh()
	for _, match := range index.Find(fuzzy.New(query), limit, folders).Matches {
		paths = append(paths, match.Path)
	}
	return paths
}

func TestTheBestMatchComesFirst(t *testing.T) {
	index, _ := indexOf(t, DefaultLimits,
		"cart/index.ts", "src/cart.svelte", "src/carts.go", "src/shoppingcart.go", "lib/deep/cart.svelte", "src/index.ts",
		"ui/FileBrowser.tsx", "ui/fabric.ts", "ui/offbeat.ts", "api/user_profile.py", "api/soup.py",
		"文档/安装指南.md", "文档/指南针.md", "док/Отчёт.txt", "док/и\u0306од.txt")
	for query, want := range map[string]string{
		"cart": "src/cart.svelte", "CART": "src/cart.svelte", "deep cart": "lib/deep/cart.svelte", "index cart": "cart/index.ts",
		"cart/ind": "cart/index.ts", `cart\ind`: "cart/index.ts", "./src/ind": "src/index.ts", "srcind": "src/index.ts",
		"fb": "ui/FileBrowser.tsx", "up": "api/user_profile.py", "shopc": "src/shoppingcart.go",
		"安指": "文档/安装指南.md", "指南": "文档/指南针.md", "отч": "док/Отчёт.txt", "ОТЧЁТ": "док/Отчёт.txt", "йод": "док/и\u0306од.txt",
	} {
		// A small limit also tests what is skipped once the list is full.
		for _, limit := range []int{1, 50} {
			if got := found(index, query, limit, false); len(got) == 0 || got[0] != want {
				t.Errorf("%q found %q, want %s first", query, got, want)
			}
		}
	}
	if got := found(index, "cart", 50, false); got[len(got)-1] != "cart/index.ts" {
		t.Errorf("a folder's name should count for least, got %q", got)
	}
	if got := found(index, "cart", 1, true); !slices.Equal(got, []string{"cart"}) {
		t.Errorf("with folders, got %q", got)
	}
	for _, query := range []string{"trac.x", strings.Repeat("a", 1<<20), "\xff"} {
		if got := found(index, query, 5, true); got != nil {
			t.Errorf("%.20q found %q", query, got)
		}
	}
}

func TestTheIndexFollowsTheDiskAndTheIgnoreRules(t *testing.T) {
	index, p := indexOf(t, DefaultLimits, "a/b/one.go", "a/b/two.log", "a/.gitignore", ".git/config", "node_modules/x/index.js")
	p.Link("a/loop", "..")
	expect := func(want ...string) {
		t.Helper()
		if got := found(index, "", 50, false); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
	// Folders with old times are not read again unless something says so.
	old := time.Now().Add(-time.Hour)
	for _, dir := range []string{".", "a", "a/b"} {
		p.Must(os.Chtimes(p.Abs(dir), old, old))
	}
	expect("a/.gitignore", "a/b/one.go", "a/b/two.log")
	p.Write("a/.gitignore", "\uFEFF*.log\r\n")
	expect("a/.gitignore", "a/b/one.go")
	p.Write("a/b/c/new.go", "")
	p.Must(os.Remove(p.Abs("a/b/one.go")))
	expect("a/.gitignore", "a/b/c/new.go")
}

func TestALargeProjectIsRankedAsAWholeAndCheckedBehindTheAnswer(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"a/xtax": "", "z/tax": ""})
	for i := range smallProject {
		p.Write(fmt.Sprintf("f%d/", i), "")
	}
	changes := make(chan struct{}, 10)
	index := New(p.Root(), DefaultLimits, func() { changes <- struct{}{} })
	defer index.Close()
	index.Refresh()
	<-changes
	p.Write("f7/taxes", "")
	index.Invalidate()
	index.Find(fuzzy.New("tax"), 5, false)
	<-changes
	if got := index.Find(fuzzy.New("tax"), 5, false).Matches; !slices.Equal(got, []Match{{Path: "z/tax"}, {Path: "f7/taxes"}, {Path: "a/xtax"}}) {
		t.Errorf("got %v", got)
	}
}

func TestALimitCutsOffTheDeepestFiles(t *testing.T) {
	for _, limits := range []Limits{{Entries: 100, Folders: 3}, {Entries: 5, Folders: 100}} {
		index, _ := indexOf(t, limits, "a/deep/x", "a/y", "z/y")
		if got := found(index, "", 50, false); !slices.Equal(got, []string{"a/y", "z/y"}) || !index.Find(fuzzy.New(""), 1, false).Truncated {
			t.Errorf("%v gave %q", limits, got)
		}
	}
}
