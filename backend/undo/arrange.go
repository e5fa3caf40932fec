package undo

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"transom/backend/checkpoint"
)

const defaultFolderMode = 0o755

// markImplied finds the folders that come or go with a file or a folder in them.
func markImplied(moves []*move) {
	holdsOne := map[string]bool{}
	for _, m := range moves {
		for dir := range parents(m.path) {
			if holdsOne[dir] {
				break
			}
			holdsOne[dir] = true
		}
	}
	for _, m := range moves {
		m.implied = m.folderOnly() && holdsOne[m.path]
	}
}

// arrange blocks the moves that can't be made, adds the folders that others need, and sorts parents before what they hold.
func (d *disk) arrange(moves []*move) []*move {
	byPath := make(map[string]*move, len(moves))
	for _, m := range moves {
		byPath[m.path] = m
		switch {
		case isInGit(m.path):
			m.block("Transom never writes in .git.")
		case m.now.Kind != checkpoint.Folder && d.Workspace.IsUnsaved(d.path(m.path)):
			m.block("It has unsaved changes in the editor. Save or discard them first.")
		case m.want.Blob != m.now.Blob && d.lacks(m.want):
			m.block(redactedVersion)
		case m.implied && m.want.Kind == checkpoint.Absent && m.doubt != Blocked:
			m.applies = true
		}
	}
	byName := func(a, b *move) int { return strings.Compare(a.path, b.path) }
	slices.SortFunc(moves, byName)
	d.keepFullFolders(moves, byPath)
	for _, m := range moves {
		if m.want.Kind != checkpoint.Absent && m.doubt != Blocked {
			moves = append(moves, d.makeWay(m, byPath)...)
		}
	}
	slices.SortFunc(moves, byName)
	return moves
}

func isInGit(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.EqualFold(part, ".git") })
}

// keepFullFolders lets a folder go only if all that it holds goes too.
func (d *disk) keepFullFolders(sorted []*move, byPath map[string]*move) {
	needed := map[string]bool{}
	for _, m := range slices.Backward(sorted) {
		if m.now.Kind == checkpoint.Folder && m.want.Kind != checkpoint.Folder && m.doubt != Blocked {
			entries, err := os.ReadDir(d.path(m.path).Abs)
			stranger := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return byPath[path.Join(m.path, entry.Name())] == nil })
			switch {
			case err != nil:
				m.block(sentence(d.path(m.path).Explain(err)))
			case stranger >= 0:
				m.block(fmt.Sprintf("The folder %s stays, because it holds %s.", m.path, entries[stranger].Name()))
			case needed[m.path] && m.implied:
				m.applies = false
			case needed[m.path]:
				m.block("A folder stands there, and some of what it holds stays.")
			}
		}
		if m.applies && m.want.Kind != checkpoint.Absent || !m.applies && m.now.Kind != checkpoint.Absent {
			for dir := range parents(m.path) {
				needed[dir] = true
			}
		}
	}
}

// makeWay sees to it that real folders lead to a path, and returns the moves that this adds.
func (d *disk) makeWay(m *move, byPath map[string]*move) (added []*move) {
	var missing []*move
	for dir := range parents(m.path) {
		parent := byPath[dir]
		if parent != nil && parent.applies && parent.want.Kind == checkpoint.Folder {
			break
		}
		info, err := d.stat(dir)
		if info != nil && info.Mode().Type() == fs.ModeDir {
			break
		}
		if err != nil || info != nil && (parent == nil || !parent.applies || parent.want.Kind != checkpoint.Absent) || parent != nil && parent.applies && parent.want.Blob != "" {
			m.block(fmt.Sprintf("A link or a file stands in the place of the folder %s.", dir))
			return nil
		}
		if parent == nil {
			parent = &move{path: dir}
		}
		missing = append(missing, parent)
	}
	if !m.applies {
		return nil
	}
	for _, parent := range missing {
		if byPath[parent.path] == nil {
			byPath[parent.path], added = parent, append(added, parent)
		}
		if parent.want.Kind != checkpoint.Folder {
			parent.want = checkpoint.State{Kind: checkpoint.Folder, Mode: defaultFolderMode}
		}
		parent.applies, parent.implied = true, parent.folderOnly()
	}
	return added
}
