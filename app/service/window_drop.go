package service

import (
	"os"
	"path/filepath"
)

// DroppedPaths is what was dropped on the window. Files are the project's, by their names in it, and Others all the rest.
type DroppedPaths struct {
	Folders []string `json:"folders"`
	Files   []string `json:"files"`
	Others  []string `json:"others"`
}

// SortDropped tells folders from files, and the project's files from others.
func (s *Window) SortDropped(paths []string) DroppedPaths {
	dropped := DroppedPaths{Folders: []string{}, Files: []string{}, Others: []string{}}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			continue // a web address leaves an empty one
		}
		info, err := os.Stat(path)
		switch name := s.app.nameInProject(path); {
		case err == nil && info.IsDir():
			dropped.Folders = append(dropped.Folders, path)
		case err == nil && name != "":
			dropped.Files = append(dropped.Files, name)
		default:
			dropped.Others = append(dropped.Others, path)
		}
	}
	return dropped
}

func (a *App) nameInProject(path string) string {
	if project := a.project.Load(); project != nil {
		if file, err := project.workspace.Resolve(path); err == nil && !file.Outside {
			return file.Name
		}
	}
	return ""
}
