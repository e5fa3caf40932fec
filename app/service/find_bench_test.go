package service

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"transom/backend/pathindex"
	"transom/backend/search"
	"transom/test/bigtree"
)

func milliseconds(length time.Duration) float64 { return float64(length.Microseconds()) / 1000 }

// BenchmarkQuickOpen types queries letter by letter. The answers are encoded, as they are for the page.
func BenchmarkQuickOpen(b *testing.B) {
	app := appOn(b, bigtree.Dir(b), func(Push) {})
	<-app.project.Load().finder.index.Refresh()
	var keys []time.Duration
	for b.Loop() {
		for _, query := range []string{"cartOrderView", "erer", "pay hand test", "store/user/index.ts", "zzz", "csp.go"} {
			for typed := range len(query) + 1 {
				began := time.Now()
				found, err := (&Find{app}).Files(query[:typed], 100, nil)
				succeed(b, err)
				_, err = json.Marshal(found)
				succeed(b, err)
				keys = append(keys, time.Since(began))
			}
		}
	}
	slices.Sort(keys)
	b.ReportMetric(milliseconds(keys[len(keys)/2]), "ms/median-key")
	b.ReportMetric(milliseconds(keys[len(keys)*95/100]), "ms/p95-key")
}

func BenchmarkPathIndex(b *testing.B) {
	dir := bigtree.Dir(b)
	var index *pathindex.Index
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			index = pathindex.New(dir, pathindex.DefaultLimits, func() {})
			<-index.Refresh()
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			<-index.Refresh()
		}
	})
}

func BenchmarkTextSearch(b *testing.B) {
	pushes := make(chan *SearchPush, 1000)
	app := appOn(b, bigtree.Dir(b), func(push Push) {
		if push.Search != nil && push.Search.ID != "" {
			pushes <- push.Search
		}
	})
	<-app.project.Load().finder.index.Refresh()
	for _, text := range []string{"loadCartOrder", `fetch\w+\(id, 77\d`, bigtree.Rare, bigtree.Unique} {
		b.Run(text, func(b *testing.B) {
			var untilFirst time.Duration
			for b.Loop() {
				began := time.Now()
				succeed(b, (&Find{app}).Search("id", search.TextQuery{Text: text, Regex: true}, nil))
				push := <-pushes
				if untilFirst += time.Since(began); len(push.Files) == 0 {
					b.Fatal("nothing was found")
				}
				for push.Ended == nil {
					push = <-pushes
				}
			}
			b.ReportMetric(milliseconds(untilFirst)/float64(b.N), "ms/first-hit")
		})
	}
}
