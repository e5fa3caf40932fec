package filetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/permission"
	"transom/backend/search"
	"transom/backend/workspace"
)

const (
	maxSuggestions = 3
	// maxNamesTried keeps the error quick in a huge project.
	maxNamesTried = 20_000
)

// withNearNames adds suggestions to the error for a missing path in the project.
func (f files) withNearNames(ctx context.Context, missing target, err error) error {
	if !errors.Is(err, fs.ErrNotExist) || missing.Outside {
		return err
	}
	if names := f.nearNames(ctx, missing.policy, missing.Name); len(names) > 0 {
		return fmt.Errorf("%w. Did you mean %s?", err, strings.Join(names, " or "))
	}
	return fmt.Errorf("%w. Paths are relative to the project's root; use search with a glob to find a file", err)
}

func (f files) nearNames(ctx context.Context, policy permission.Policy, missing string) []string {
	type candidate struct {
		name     string
		distance int
	}
	var candidates []candidate
	tried := map[string]bool{".": true}
	wanted := strings.ToLower(missing)
	consider := func(name string) {
		for ; !tried[name]; name = path.Dir(name) {
			tried[name] = true
			if lower := strings.ToLower(name); name != missing && isNear(path.Base(wanted), path.Base(lower)) {
				candidates = append(candidates, candidate{name, editDistance(wanted, lower) + editDistance(path.Base(wanted), path.Base(lower))})
			}
		}
	}
	// The siblings count even if they are ignored, or beyond the reach of the walk.
	siblings, _ := f.workspace.List(path.Dir(missing))
	for _, sibling := range siblings {
		consider(sibling.Path)
	}
	root := f.workspace.PathOf(f.workspace.Root())
	search.Walk(ctx, f.workspace, root, func(entry search.Entry) bool {
		consider(entry.Name)
		return len(tried) < maxNamesTried
	})
	access := f.gate.Below(policy, "", root)
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		return access(f.workspace.PathOf(filepath.Join(root.Abs, c.name))) == permission.Deny
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	var names []string
	for _, c := range candidates[:min(len(candidates), maxSuggestions)] {
		names = append(names, workspace.QuoteName(c.name))
	}
	return names
}

// isNear accepts another extension, or a typing slip.
func isNear(a, b string) bool {
	stemA, stemB := strings.TrimSuffix(a, path.Ext(a)), strings.TrimSuffix(b, path.Ext(b))
	slips := min(2, len(stemA)/2)
	return stemA != "" && stemA == stemB || max(len(a)-len(b), len(b)-len(a)) <= slips && editDistance(a, b) <= slips
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
