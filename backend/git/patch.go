package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxPatch    = 16 << 20
	patchHeader = "diff --git "
)

// PatchQuery says what to compare. With nothing set, it is the files against the index.
type PatchQuery struct {
	// Staged takes the index in place of the files, and HEAD if there is no Ref.
	Staged bool
	// Ref is a revision to compare with, or a range. Commit asks for what one commit changed.
	Ref, Commit string
	Paths       []string
}

// FilePatch is one file's part of a diff. Text is empty if the diff was cut before it.
type FilePatch struct {
	Path, From     string
	Added, Removed int
	Text           string
}

// Patches compares the project's files through git's plumbing, since `git diff` would refresh the index. Past 16 MB, it is cut.
func (r *Repository) Patches(ctx context.Context, query PatchQuery) (patches []FilePatch, cut bool, err error) {
	sides, err := r.sides(ctx, query)
	if err != nil {
		return nil, false, err
	}
	specs, err := r.pathspecs(query.Paths)
	if err != nil {
		return nil, false, err
	}
	options := []string{"--numstat", "-z", "--patch", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--submodule=short"}
	if prefix, _ := r.fromTop("."); prefix != "." {
		options = append(options, "--relative="+prefix+"/")
	}
	p := r.git(slices.Concat([]string{"-c", "core.quotePath=false"}, sides[:1], options, sides[1:], specs)...)
	p.limit = maxPatch
	output, err := patiently(ctx, p)
	if cut = errors.Is(err, errTooMuch); err != nil && !cut {
		return nil, false, err
	}
	return parsePatches(output), cut, nil
}

// sides returns a command and what it compares.
func (r *Repository) sides(ctx context.Context, query PatchQuery) ([]string, error) {
	switch {
	case query.Commit != "":
		commit, err := r.resolve(ctx, query.Commit)
		if err != nil {
			return nil, err
		}
		parent, err := r.treeOf(ctx, commit+"^")
		return []string{"diff-tree", "-r", parent, commit}, err
	case query.Ref == "" && query.Staged:
		head, err := r.treeOf(ctx, "HEAD")
		return []string{"diff-index", "--cached", head}, err
	case query.Ref == "":
		return []string{"diff-files", "--ours"}, nil
	}
	s, err := r.spanOf(ctx, query.Ref)
	switch {
	case s.dots == "...":
		return []string{"diff-tree", "-r", "--merge-base", s.from, s.to}, err
	case s.dots == "..":
		return []string{"diff-tree", "-r", s.from, s.to}, err
	case query.Staged:
		return []string{"diff-index", "--cached", s.to}, err
	}
	return []string{"diff-index", s.to}, err
}

// parsePatches gives each file of the counts the text under its header. Text under any other header belongs to no file.
func parsePatches(output string) (patches []FilePatch) {
	counts, text, _ := strings.Cut(output, "\x00\x00")
	texts := map[string]string{}
	for section := range strings.SplitSeq("\n"+text, "\n"+patchHeader) {
		header, _, _ := strings.Cut(section, "\n")
		section, _, _ = strings.Cut(section, "\n* Unmerged path ")
		texts[header] += patchHeader + strings.TrimSuffix(section, "\n") + "\n"
	}
	for rest := records(counts); len(rest) > 0; rest = rest[1:] {
		fields := strings.SplitN(rest[0], "\t", 3)
		if len(fields) < 3 {
			break
		}
		patch, from := FilePatch{Path: fields[2]}, fields[2]
		if patch.Path == "" && len(rest) >= 3 {
			patch.From, patch.Path, from, rest = rest[1], rest[2], rest[1], rest[2:]
		}
		patch.Added, _ = strconv.Atoi(fields[0])
		patch.Removed, _ = strconv.Atoi(fields[1])
		patch.Text = strings.ToValidUTF8(texts[quoted("a/"+from)+" "+quoted("b/"+patch.Path)], "\uFFFD")
		if last := len(patches) - 1; last >= 0 && patches[last].Path == patch.Path { // a conflict is counted twice
			patches = patches[:last]
		}
		patches = append(patches, patch)
	}
	return patches
}

// quoted spells a path as a patch's header does.
func quoted(path string) string {
	var spelled strings.Builder
	for _, c := range []byte(path) {
		if escape := strings.IndexByte("\a\b\t\n\v\f\r\"\\", c); escape >= 0 {
			spelled.WriteString(`\` + `abtnvfr"\`[escape:escape+1])
		} else if c < ' ' || c == 0x7f {
			fmt.Fprintf(&spelled, `\%03o`, c)
		} else {
			spelled.WriteByte(c)
		}
	}
	if spelled.Len() == len(path) {
		return path
	}
	return `"` + spelled.String() + `"`
}

// Readable parts the patches of files that may be read, under both their names, from the paths of the others.
func Readable(patches []FilePatch, mayRead func(path string) bool) (readable []FilePatch, withheld []string) {
	for _, patch := range patches {
		if mayRead(patch.Path) && (patch.From == "" || mayRead(patch.From)) {
			readable = append(readable, patch)
		} else {
			withheld = append(withheld, patch.Path)
		}
	}
	return readable, withheld
}
