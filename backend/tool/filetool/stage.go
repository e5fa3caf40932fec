package filetool

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/patch"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// stage is the files of a patch as its sections so far would leave them. A file may have several sections, and several names.
type stage struct {
	files
	session tool.Session
	all     []*staged
	named   []target
	byGiven map[string]*staged
}

type staged struct {
	target
	change
	exists bool
	// patched says that hunks were applied, and loose that one did not match exactly.
	patched, loose bool
	// origin is the file whose content was moved here.
	origin *staged
}

func (file *staged) differs() bool {
	return file.exists != (file.version != "") || !bytes.Equal(file.before.Bytes(), file.after.Bytes())
}

// movedFrom is the origin if the patch comes to a plain move: that file goes, and this one is new.
func (file *staged) movedFrom() *staged {
	if origin := file.origin; origin != nil && origin.version != "" && !origin.exists && file.version == "" && file.exists {
		return origin
	}
	return nil
}

// mode is what a moved file takes along, or else 0.
func (file *staged) mode() fs.FileMode {
	if file.origin != nil {
		if info, err := os.Stat(file.origin.Abs); err == nil {
			return info.Mode()
		}
	}
	return 0
}

// gather resolves the paths, and makes the checks that tell nothing of a file's content.
func (s *stage) gather(sections []patch.Section) (err error) {
	for _, section := range sections {
		err = cmp.Or(err, s.name(section.Path))
		if section.MoveTo != "" {
			err = cmp.Or(err, s.name(section.MoveTo))
		}
		if section.MoveTo != "" || section.Operation == patch.Delete {
			err = cmp.Or(err, s.checkRemovable(section.Path))
		}
	}
	return err
}

func (s *stage) name(given string) error {
	if s.byGiven[given] != nil {
		return nil
	}
	file, err := s.resolveFile(s.session, given)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(s.all, func(known *staged) bool { return known.Path == file.Path })
	if at < 0 {
		at, s.all = len(s.all), append(s.all, &staged{target: file})
	}
	s.named, s.byGiven[given] = append(s.named, file), s.all[at]
	return s.checkWritable(file)
}

// checkRemovable refuses a link, whose target would go in its place.
func (s *stage) checkRemovable(given string) error {
	dir, name := filepath.Split(given)
	folder, err := s.workspace.Resolve(cmp.Or(dir, "."))
	if err != nil {
		return err
	}
	if info, err := os.Lstat(filepath.Join(folder.Abs, name)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("%s is a symbolic link; only a shell command can delete or move it", given)
	}
	return nil
}

func (s *stage) plan(ctx context.Context, sections []patch.Section) (err error) {
	for _, file := range s.all {
		if file.change, err = s.begin(s.session, file.target); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		file.after, file.exists = file.before, err == nil
	}
	for _, section := range sections {
		switch file := s.byGiven[section.Path]; {
		case section.Operation == patch.Add:
			err = s.add(file, section.Content)
		case !file.exists && file.version == "":
			err = s.withNearNames(ctx, file.target, file.Explain(fs.ErrNotExist))
		case !file.exists:
			err = fmt.Errorf("%s is deleted or moved earlier in the patch", file.Name)
		case section.Operation == patch.Delete && file.stale:
			err = s.rereads.refusal(s.session, file.target, file.change)
		case section.Operation == patch.Delete:
			file.clear()
		default:
			if err = s.update(ctx, file, section.Hunks); err == nil && section.MoveTo != "" {
				err = file.moveTo(s.byGiven[section.MoveTo])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (file *staged) clear() {
	file.after, file.exists, file.patched, file.origin = textfile.File{}, false, false, nil
}

// add is file_write, since models also add a file in order to rewrite it.
func (s *stage) add(file *staged, content string) error {
	if isStub(content) {
		return fmt.Errorf("%s was not written: %w", file.Name, errStub)
	}
	planned, err := s.planWrite(s.session, file.target, content)
	if err != nil {
		return err
	}
	file.clear()
	file.change, file.exists = planned, true
	return cmp.Or(checkPlaceholders(file.Name, planned), checkNotebook(file.Name, planned))
}

func (s *stage) update(ctx context.Context, file *staged, hunks []patch.Hunk) error {
	if len(hunks) == 0 {
		return nil
	}
	current := file.after
	for i, hunk := range hunks {
		restored := restoreEdit(current.Text, patchEdit{Search: hunk.Old, Replace: hunk.New})
		hunks[i].Old, hunks[i].New = restored.Search, restored.Replace
	}
	text, loose, err := patch.Apply(ctx, current.Text, hunks)
	if err == nil && len(text) > max(len(current.Text), workspace.MaxFileSize) {
		err = fmt.Errorf("the result would be %w", workspace.ErrTooLarge)
	}
	edited := current
	if err == nil {
		edited, err = current.WithText(text)
	}
	if err != nil {
		return explainPatch(file.target, file.change, "", err, budget(s.session))
	}
	file.after, file.patched, file.loose = edited, true, file.loose || loose
	step := change{before: current, after: edited}
	return cmp.Or(checkPlaceholders(file.Name, step), checkNotebook(file.Name, step))
}

func (file *staged) moveTo(to *staged) error {
	switch {
	case to == file:
		return nil
	case to.exists:
		return fmt.Errorf("%s was not moved, since %s exists. To replace that, delete it earlier in the patch", file.Name, to.Name)
	case file.isGuarded() && !to.isGuarded():
		return fmt.Errorf("%s was not moved: reading it needs consent, and as %s it would not. Only a shell command can do that", file.Name, to.Name)
	}
	to.after, to.exists, to.origin = file.after, true, cmp.Or(file.origin, file)
	to.stale, to.patched, to.loose = file.stale, file.patched, file.loose
	file.clear()
	return nil
}
