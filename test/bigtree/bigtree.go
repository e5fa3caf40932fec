// Package bigtree generates a large project for benchmarks.
package bigtree

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	// Files lie in 10,000 folders, four levels deep, and have some 2 KB each.
	Files = 100_000
	// Rare is in one file of a thousand, and Unique in only the last that a search comes to.
	Rare, Unique = "quarantine", "zeppelin"
)

var (
	words = strings.Fields(`account adapter address auth banner basket billing cache cart catalog checkout client config
		coupon customer dialog editor event export feed filter gateway handler history image index invoice layout ledger
		message metrics model order parser payment price profile queue refund report review router schema search server
		session shipping stock store stream table tax theme token upload user view wallet widget worker`)
	extensions = []string{".go", ".ts", ".tsx", ".svelte", ".py", ".md", "_test.go", ".json"}
)

// Dir returns the tree. It is kept for the next run in TRANSOM_BIG_TREE, if that is set.
func Dir(tb testing.TB) string {
	dir := os.Getenv("TRANSOM_BIG_TREE")
	if dir == "" {
		dir = tb.TempDir()
	}
	marker := filepath.Join(dir, ".gitignore")
	if _, err := os.Stat(marker); err == nil {
		return dir
	}
	random := rand.New(rand.NewPCG(1, 2))
	if err := fill(dir, 4, random, new(0)); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(marker, []byte("*.log\ndist/\n/build\n.env\n"), 0o666); err != nil {
		tb.Fatal(err)
	}
	return dir
}

func fill(dir string, depth int, random *rand.Rand, written *int) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	chosen := random.Perm(len(words))[:10]
	for i, word := range words {
		if !slices.Contains(chosen, i) {
			continue
		}
		var err error
		if depth > 0 {
			err = fill(filepath.Join(dir, word), depth-1, random, written)
		} else {
			*written++
			name := word + capital(random) + capital(random) + extensions[random.IntN(len(extensions))]
			err = os.WriteFile(filepath.Join(dir, name), content(random, *written), 0o666)
		}
		if err != nil {
			return err
		}
	}
	// As in a project that was not made a moment ago.
	old := time.Now().Add(-time.Hour)
	return os.Chtimes(dir, old, old)
}

func capital(random *rand.Rand) string {
	word := words[random.IntN(len(words))]
	return strings.ToUpper(word[:1]) + word[1:]
}

func content(random *rand.Rand, number int) (text []byte) {
	for range 24 {
		text = fmt.Appendf(text, "func load%s%s(id int) error {\n\treturn fetch%s(id, %d)\n}\n\n", capital(random), capital(random), capital(random), random.IntN(1000))
	}
	if number%1000 == 0 {
		text = append(text, "// "+Rare+"\n"...)
	}
	if number == Files {
		text = append(text, "// "+Unique+"\n"...)
	}
	return text
}
