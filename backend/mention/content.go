package mention

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"strings"

	"transom/backend/event"
	"transom/backend/jupyter"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	maxLineBytes = 2000
	maxEntries   = 300
)

// File returns a file's lines as file_read numbers them, up to limit bytes.
func File(ctx context.Context, file workspace.Path, ref Ref, limit int) (event.Mention, error) {
	m := event.Mention{Kind: event.MentionFile, Written: ref.Written, Label: file.Name + span(ref.First, ref.Last), Path: file.Name, Line: ref.First}
	opened, info, err := file.Open()
	if err != nil {
		return m, err
	}
	defer opened.Close()
	var lines iter.Seq[string]
	if info.Size() > workspace.MaxFileSize {
		var stream *textfile.Stream
		if stream, err = textfile.NewStream(opened); err == nil {
			lines = stream.Lines(ctx)
		}
	} else {
		var text textfile.File
		if text, err = file.ReadText(); err == nil {
			lines, m.Version = textfile.Lines(text.Text), workspace.Version(text.Bytes())
			if jupyter.IsNotebook(file.Name) && ref.First == 0 {
				if notebook, broken := jupyter.Parse(text.Text); broken == nil {
					m.Content, m.Whole = notebook.Excerpt(limit)
					m.Cut = !m.Whole
					return m, nil
				}
			}
		}
	}
	if errors.Is(err, textfile.ErrBinary) {
		m.Binary, m.Content = true, fmt.Sprintf("[A binary file of %s, which is not shown.]", workspace.FormatSize(info.Size()))
		return m, nil
	} else if err != nil {
		return m, err
	}
	shown := number(lines, 1, ref, limit)
	if shown.text == "" && ref.First > 1 {
		return m, fmt.Errorf("the file ends at line %d", shown.reached)
	}
	m.Content, m.Cut = cmp.Or(shown.text, "[The file is empty.]"), shown.full || shown.shortened
	if m.Whole = !m.Cut && ref.First <= 1 && !shown.more; shown.full {
		m.Content += fmt.Sprintf("\n[Cut to fit. file_read has the rest, from offset %d.]", shown.reached)
	}
	return m, nil
}

func span(first, last int) string {
	switch first {
	case 0:
		return ""
	case last:
		return fmt.Sprintf(":%d", first)
	}
	return fmt.Sprintf(":%d-%d", first, last)
}

type numbered struct {
	text string
	// reached is the last line that was looked at.
	reached int
	// more says that lines follow those asked for, full that the limit ended the text, and shortened that a line was too long.
	more, full, shortened bool
}

// number takes the lines that ref asks for, of those that begin with line start.
func number(lines iter.Seq[string], start int, ref Ref, limit int) (n numbered) {
	var out strings.Builder
	n.reached = start - 1
	for line := range lines {
		if n.reached++; n.reached < ref.First {
			continue
		}
		if n.more = ref.Last > 0 && n.reached > ref.Last; n.more {
			break
		}
		// A key that was cut in two would no longer be found.
		if line = secret.Scrub(line); len(line) > maxLineBytes {
			line, n.shortened = textfile.Cut(line, maxLineBytes)+"… [line cut]", true
		}
		if n.full = out.Len() > 0 && out.Len()+len(line) > limit; n.full {
			break
		}
		fmt.Fprintf(&out, "%d\t%s\n", n.reached, line)
	}
	n.text = strings.TrimSuffix(out.String(), "\n")
	return n
}

// Folder lists the names below a folder, level by level, so that one deep branch can't crowd out the rest.
func Folder(w *workspace.Workspace, dir workspace.Path, ref Ref, limit int, mayName func(workspace.Path) bool) (event.Mention, error) {
	m := event.Mention{Kind: event.MentionFolder, Written: ref.Written, Label: strings.TrimSuffix(dir.Name, "/") + "/", Path: dir.Name}
	var names []string
	for waiting := []string{"."}; len(waiting) > 0 && !m.Cut; waiting = waiting[1:] {
		below := filepath.Join(dir.Abs, waiting[0])
		entries, err := w.List(path.Join(dir.Name, waiting[0]))
		if err != nil && waiting[0] == "." {
			return m, err
		}
		for _, entry := range entries {
			if entry.Ignored || !mayName(w.PathOf(filepath.Join(below, entry.Name))) {
				continue
			}
			entry.Name = path.Join(waiting[0], entry.Name)
			if limit -= len(entry.Name); limit < 0 || len(names) == maxEntries {
				m.Cut, names = true, append(names, "[Cut to fit. dir_list has the rest.]")
				break
			}
			if names = append(names, entry.Label()); entry.IsDir && !entry.Symlink {
				waiting = append(waiting, entry.Name)
			}
		}
	}
	m.Content = cmp.Or(secret.Scrub(strings.Join(names, "\n")), "[The folder is empty, or all in it is ignored.]")
	return m, nil
}

// Excerpt is text from the window. With a Path, it is a selection that begins at Line.
type Excerpt struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Path  string `json:"path"`
	Line  int    `json:"line"`
	// Problems take the place of Text, so that each can be held to the rules for its file.
	Problems []ExcerptProblem `json:"problems,omitempty"`
}

// ExcerptProblem is a line of text about a file.
type ExcerptProblem struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Admitting returns the excerpt with its problems as text, less those of the files that mayRead rules out.
func (e Excerpt) Admitting(mayRead func(path string) bool) Excerpt {
	if len(e.Problems) == 0 {
		return e
	}
	var lines []string
	admitted := map[string]bool{}
	for _, problem := range e.Problems {
		if _, known := admitted[problem.Path]; !known {
			admitted[problem.Path] = mayRead(problem.Path)
		}
		if admitted[problem.Path] {
			lines = append(lines, problem.Text)
		}
	}
	if left := len(e.Problems) - len(lines); left > 0 {
		lines = append(lines, fmt.Sprintf("[Left out: %d in files that may not be read without consent.]", left))
	}
	e.Text, e.Problems = strings.Join(lines, "\n"), nil
	return e
}

// Mention returns up to limit bytes: the beginning of a selection, or both ends of other text, since output ends with its verdict.
func (e Excerpt) Mention(limit int) event.Mention {
	m := event.Mention{Kind: event.MentionExcerpt, Label: secret.Scrub(e.Label), Path: e.Path, Line: e.Line}
	text := strings.ToValidUTF8(textfile.Normalize(e.Text), "\uFFFD")
	if e.Path != "" {
		shown := number(textfile.Lines(text), max(e.Line, 1), Ref{}, limit)
		if m.Content, m.Cut = shown.text, shown.full || shown.shortened; shown.full {
			m.Content += fmt.Sprintf("\n[Cut to fit. The selection goes on at line %d.]", shown.reached)
		}
		return m
	}
	m.Content = strings.TrimRight(secret.Scrub(text), " \n")
	if m.Cut = len(m.Content) > limit; m.Cut {
		head, tail := textfile.Cut(m.Content, limit/2), m.Content[len(textfile.Cut(m.Content, len(m.Content)-limit/2)):]
		m.Content = fmt.Sprintf("%s\n[Cut to fit: %d bytes are left out.]\n%s", head, len(m.Content)-len(head)-len(tail), tail)
	}
	return m
}
