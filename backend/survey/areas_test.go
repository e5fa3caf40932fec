package survey_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"transom/backend/survey"
)

func filesIn(counts map[string]int) (files []string) {
	for folder, count := range counts {
		for i := range count {
			files = append(files, fmt.Sprintf("%sf%d.go", folder, i))
		}
	}
	return files
}

func TestEveryFileIsInExactlyOneArea(t *testing.T) {
	for _, c := range []struct {
		counts map[string]int
		areas  int
	}{
		{nil, 0},
		{map[string]int{"": 3, "src/": 20}, 1},
		{map[string]int{"flat/": 900}, 1},
		{map[string]int{"": 2, "src/main/java/a/": 50, "src/main/java/b/": 50, "src/main/java/c/": 50}, 3},
		{map[string]int{"a/": 500, "a/b/": 500, "c/d/": 500, "c/e/": 500, "f/": 500, "g*/": 500}, survey.MaxAreas},
	} {
		files := filesIn(c.counts)
		areas := survey.Areas(files)
		if len(areas) != c.areas {
			t.Errorf("%v gave %v, want %d areas", c.counts, areas, c.areas)
		}
		for _, file := range files {
			owners := slices.DeleteFunc(slices.Clone(areas), func(area survey.Area) bool {
				return !slices.ContainsFunc(area.Paths, func(p string) bool {
					return p == path.Join(path.Dir(file), "*") || strings.HasSuffix(p, "/") && strings.HasPrefix(file, p)
				})
			})
			if len(owners) != 1 {
				t.Fatalf("%s is in %v", file, owners)
			}
		}
	}
}
