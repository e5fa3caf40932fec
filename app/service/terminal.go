package service

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"transom/backend/config"
	"transom/backend/terminal"
)

// Terminal is the user's shells, and the agent's background jobs.
type Terminal struct{ app *App }

// TerminalPush names a terminal that has output to read. Without an id, the list has changed.
// The page fetches output at its own pace, so no flood of it becomes a flood of pushes.
type TerminalPush struct {
	ID string `json:"id"`
}

// TerminalOutput is a terminal.Chunk, with its data in base64.
type TerminalOutput struct {
	Data   string `json:"data"`
	End    int64  `json:"end"`
	Replay bool   `json:"replay"`
}

// List describes the terminals and jobs, oldest first.
func (s *Terminal) List() []terminal.TerminalTab {
	if project := s.app.project.Load(); project != nil {
		return project.terminals.List()
	}
	return []terminal.TerminalTab{}
}

// Open starts a shell in a folder of the project.
func (s *Terminal) Open(dir string, columns, rows int) (terminal.TerminalTab, error) {
	return withProject(s.app, func(p *openProject) (none terminal.TerminalTab, _ error) {
		folder, err := p.workspace.Named(dir)
		if err == nil {
			err = folder.CheckFolder()
		}
		if err != nil {
			return none, err
		}
		values, err := p.config.Resolve(config.Scope{Dir: p.workspace.Root()})
		if err != nil {
			return none, err
		}
		return p.terminals.Open(config.TerminalShell.In(values), folder.Abs, terminal.Size{Columns: columns, Rows: rows})
	})
}

// Read returns output from an offset on. After it has returned none, a push tells of more.
func (s *Terminal) Read(id string, offset int64) (TerminalOutput, error) {
	return withProject(s.app, func(p *openProject) (TerminalOutput, error) {
		chunk, err := p.terminals.Read(id, offset)
		return TerminalOutput{base64.StdEncoding.EncodeToString(chunk.Data), chunk.End, chunk.Replay}, unlessClosed(err)
	})
}

// Write sends input, in base64. Calls may overtake each other, so wait for one before making the next.
func (s *Terminal) Write(id, data string) error {
	input, err := base64.StdEncoding.DecodeString(data)
	if err != nil {
		return err
	}
	return s.app.do(func(p *openProject) error { return unlessClosed(p.terminals.Write(id, input)) })
}

// Resize tells a shell its size in characters.
func (s *Terminal) Resize(id string, columns, rows int) error {
	return s.with(func(t *terminal.Set) { t.Resize(id, terminal.Size{Columns: columns, Rows: rows}) })
}

// Stop ends a job, and keeps its output.
func (s *Terminal) Stop(id string) error { return s.with(func(t *terminal.Set) { t.Stop(id) }) }

// Close ends a terminal with all that runs in it.
func (s *Terminal) Close(id string) error { return s.with(func(t *terminal.Set) { t.Remove(id) }) }

// Locate returns, for each path in a terminal's output, the file that it means, or "".
func (s *Terminal) Locate(id string, paths []string) ([]string, error) {
	return withProject(s.app, func(p *openProject) ([]string, error) {
		folders := append(p.terminals.Folders(id), p.workspace.Root())
		files := make([]string, len(paths))
		for i, printed := range paths {
			files[i] = p.locatePrinted(folders, printed)
			// git diff puts these before each path.
			if files[i] == "" && (strings.HasPrefix(printed, "a/") || strings.HasPrefix(printed, "b/")) {
				files[i] = p.locatePrinted(folders, printed[2:])
			}
		}
		return files, nil
	})
}

func (p *openProject) locatePrinted(folders []string, printed string) string {
	if strings.HasPrefix(filepath.ToSlash(printed), "//") {
		return "" // merely looking at a network path makes Windows sign in there
	}
	for _, folder := range folders {
		name := printed
		if !filepath.IsAbs(printed) && !strings.HasPrefix(printed, "~/") {
			name = folder + "/" + printed
		}
		if file, err := p.workspace.Resolve(name); err == nil {
			if info, err := os.Stat(file.Abs); err == nil && info.Mode().IsRegular() {
				return file.Name
			}
		}
	}
	return ""
}

func (s *Terminal) with(work func(*terminal.Set)) error {
	return s.app.do(func(p *openProject) error {
		work(p.terminals)
		return nil
	})
}

// unlessClosed forgives a call that was under way when its terminal closed.
func unlessClosed(err error) error {
	if errors.Is(err, terminal.ErrClosed) {
		return nil
	}
	return err
}
