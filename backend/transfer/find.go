package transfer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// FoundTranscript is another agent's session in this project.
type FoundTranscript struct {
	File    string           `json:"file"`
	Source  TranscriptSource `json:"source"`
	Title   string           `json:"title"`
	Updated time.Time        `json:"updated"`
	// Messages counts the user's.
	Messages int `json:"messages"`
	// Session is set if it has been imported as it stands.
	Session string `json:"session,omitempty"`
}

// Folder is where a program keeps its transcripts, or "" if that can't be told.
func (s TranscriptSource) Folder(getenv func(string) string) string {
	variable, usual, below := "CODEX_HOME", ".codex", "sessions"
	if s == Claude {
		variable, usual, below = "CLAUDE_CONFIG_DIR", ".claude", "projects"
	}
	if own := getenv(variable); own != "" {
		return filepath.Join(own, below)
	}
	if home := cmp.Or(getenv("USERPROFILE"), getenv("HOME")); home != "" {
		return filepath.Join(home, usual, below)
	}
	return ""
}

// Find lists the transcripts that these programs wrote in the project's folder, the oldest first.
func (im Importer) Find(getenv func(string) string, sources ...TranscriptSource) ([]FoundTranscript, error) {
	all := []FoundTranscript{}
	for _, source := range sources {
		folder := source.Folder(getenv)
		if folder == "" {
			continue
		}
		err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil && name == ".":
				return err
			case err == nil && entry.Name() == "subagents":
				return fs.SkipDir
			case err != nil || filepath.Ext(name) != ".jsonl":
				return nil //nolint:nilerr // a folder that can't be read is another user's
			}
			found, err := im.describe(source, filepath.Join(folder, name))
			if found.File != "" {
				all = append(all, found)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s can't be searched: %w. Mend that, or name the files to import.", folder, err)
		}
	}
	slices.SortStableFunc(all, func(a, b FoundTranscript) int { return a.Updated.Compare(b.Updated) })
	return all, nil
}

// describe returns nothing for a file that is no session of this project.
func (im Importer) describe(source TranscriptSource, name string) (found FoundTranscript, err error) {
	t := im.readOwn(source, name)
	if t == nil {
		return found, nil
	}
	found = FoundTranscript{File: name, Source: source, Title: t.title, Updated: t.turns[len(t.turns)-1].at}
	for _, turn := range t.turns {
		if turn.kind == userTurn {
			found.Messages++
		}
	}
	found.Session, err = im.Store.ImportedAs(im.Dir, t.fingerprint())
	return found, err
}

func (im Importer) readOwn(source TranscriptSource, name string) *transcript {
	file, err := open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	if !sameFolder(workedIn(newLines(file)), im.Dir) {
		return nil
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil
	}
	in := newLines(file)
	in.next()
	t, _ := readTranscript(source, in) // one that can't be imported is not offered
	return t
}

// workedIn reads the folder from a transcript's first lines. The name of Claude Code's own folder is the same for several.
func workedIn(in *lines) string {
	const mostLines = 200
	for in.number < mostLines && in.next() {
		line := gjson.ParseBytes(in.text)
		if line.Get("payload.source.subagent").Exists() {
			return ""
		}
		if dir := cmp.Or(line.Get("cwd").Str, line.Get("payload.cwd").Str, codexDir(line.Get("content.0.text").Str)); dir != "" {
			return dir
		}
	}
	return ""
}

func sameFolder(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
