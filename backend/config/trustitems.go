package config

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"transom/backend/git"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	maxItemLines     = 40
	maxItemLineBytes = 400
	maxHookFiles     = 200
	// maxHashedBytes keeps a huge file from stalling a call; its size and time stand in for the rest.
	maxHashedBytes = 8 << 20
	gitPatience    = 10 * time.Second
)

// trustItems lists what a folder would run or set. Its settings file may be nil.
func trustItems(dir string, file *ProjectFile) []TrustItem {
	var items []TrustItem
	if file != nil {
		lines := []string{file.Problem}
		for _, key := range slices.Sorted(maps.Keys(file.Values)) {
			lines = append(lines, settingLines(key, file.Values[key])...)
		}
		// Every setting is shown, so that none can hide behind many.
		items = append(items, TrustItem{Path: ProjectFileName, What: "Settings", Lines: whole(append(lines, hookSettings(dir, ProjectFileName).Lines...)), version: file.version})
	}
	items = slices.Concat(items, extensionItems(dir), hookItems(dir))

	ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
	defer cancel()
	programs, err := git.ConfiguredPrograms(ctx, dir)
	if err != nil {
		programs.Settings = append(programs.Settings, fmt.Sprintf("It could not be read: %v", err))
	}
	if lines := programs.Settings; len(lines) > 0 {
		items = append(items, TrustItem{
			Path: ".git/config", What: "Programs in git's configuration", Lines: shown(lines, len(lines)),
			version: workspace.Version([]byte(strings.Join(lines, "\x00"))),
		})
	}
	for _, hook := range programs.Hooks {
		items = append(items, fileItem(dir, hook, "Git hook"))
	}
	return append([]TrustItem{}, items...)
}

func settingLines(key, value string) (lines []string) {
	if definition, err := Lookup(key); err != nil || definition.Kind != KindList {
		return []string{key + " = " + value}
	}
	for _, item := range storedItems(value) {
		lines = append(lines, key+" += "+item)
	}
	return lines
}

// hookItems lists the files named .transom/hooks*, and the scripts in such folders and in .claude/hooks. The last item stands for all that don't fit.
func hookItems(dir string) (items []TrustItem) {
	own := os.DirFS(dir)
	roots, _ := fs.Glob(own, ".transom/hooks*")
	if exists(filepath.Join(dir, claudeHooks)) {
		roots = append(roots, claudeHooks)
	}
	for _, root := range roots {
		_ = fs.WalkDir(own, root, func(name string, entry fs.DirEntry, _ error) error { // a fault shows in its item
			if isFolder, litter := entry != nil && entry.IsDir(), name != root && isLitter(name); isFolder && litter {
				return fs.SkipDir
			} else if isFolder || litter {
				return nil
			}
			item := fileItem(dir, filepath.Join(dir, name), "Hook")
			if len(items) < maxHookFiles {
				items = append(items, item)
				return nil
			}
			last := &items[len(items)-1]
			last.What, last.version = "Hook, and more after it", workspace.Version([]byte(last.version+item.Path+item.version))
			return nil
		})
	}
	return items
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func contentVersion(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func fileItem(dir, name, what string) TrustItem {
	item := TrustItem{Path: filepath.ToSlash(name), What: what, Lines: []string{"It can't be read."}, version: "unreadable"}
	if relative, err := filepath.Rel(dir, name); err == nil {
		item.Path = filepath.ToSlash(relative)
	}
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return item
	}
	file, err := os.Open(name)
	if err != nil {
		return item
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxHashedBytes))
	if err != nil {
		return item
	}
	if item.version = contentVersion(data); info.Size() > maxHashedBytes {
		item.version += fmt.Sprint(" ", info.Size(), info.ModTime().UnixNano())
	}
	item.Lines = []string{fmt.Sprintf("It has %d bytes, and is not shown.", info.Size())}
	// A link could lead to the user's secrets, which are not the folder's to show.
	if link, err := os.Readlink(name); err == nil {
		item.Lines = shown([]string{"It is a link to " + link}, 1)
	} else if len(data) <= maxProjectFileBytes {
		if text, err := textfile.Decode(data); err == nil {
			item.Lines = shown(strings.Split(text.Text, "\n"), maxItemLines)
		}
	}
	return item
}

func visible(line string) string {
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
}

// whole is shown with nothing left out: a long line goes on in the next.
func whole(lines []string) []string {
	kept := []string{}
	for _, line := range lines {
		for line, lead := visible(line), ""; line != ""; lead = "… " {
			part := textfile.Cut(line, maxItemLineBytes)
			kept, line = append(kept, lead+part), line[len(part):]
		}
	}
	return kept
}

// shown drops blank lines, cuts long ones, and lets no control character hide a part.
func shown(lines []string, limit int) []string {
	kept := []string{}
	for _, line := range lines {
		line = visible(line)
		if short := textfile.Cut(line, maxItemLineBytes); short != line {
			line = short + "…"
		}
		if line != "" {
			kept = append(kept, line)
		}
	}
	if len(kept) > limit {
		return append(kept[:limit], fmt.Sprintf("… and %d more", len(kept)-limit))
	}
	return kept
}
