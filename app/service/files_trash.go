package service

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"

	"transom/backend/trash"
	"transom/backend/workspace"
)

// TrashedEntry is an entry in the system's trash. Its ticket is empty if only the system can restore it.
type TrashedEntry struct {
	Ticket string `json:"ticket"`
}

// Trash moves an entry to the system's trash. Where there is none, it returns null and changes nothing.
func (s *Files) Trash(entry string) (*TrashedEntry, error) {
	return withProject(s.app, func(p *openProject) (*TrashedEntry, error) {
		item, err := p.workspace.Item(entry)
		if err != nil {
			return nil, err
		}
		var trashed trash.Item
		err = p.changeTree(item.Abs, []workspace.Path{item}, func() (err error) {
			trashed, err = trash.Put(item.Abs)
			return err
		})
		switch {
		case errors.Is(err, trash.ErrUnavailable):
			return nil, nil
		case err != nil:
			return nil, item.Explain(err)
		case trashed.Place() == "":
			return &TrashedEntry{}, nil
		}
		ticket := rand.Text()
		s.trashed.Store(ticket, trashed)
		return &TrashedEntry{ticket}, nil
	})
}

// Restore takes an entry back out of the trash.
func (s *Files) Restore(ticket string) error {
	return s.app.do(func(p *openProject) error {
		stored, _ := s.trashed.Load(ticket)
		trashed, found := stored.(trash.Item)
		if !found {
			return errors.New("That can't be undone from here any more. Look for it in the system's trash.")
		}
		item := p.workspace.PathOf(trashed.Origin)
		switch err := p.changeTree(trashed.Place(), []workspace.Path{item}, trashed.Restore); {
		case errors.Is(err, fs.ErrExist):
			return fmt.Errorf("%s exists again, so the old one stays in the trash. Rename the new one first.", item.Name)
		case errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("%s is no longer in the trash.", item.Name)
		case err != nil:
			return item.Explain(err)
		}
		s.trashed.Delete(ticket)
		return nil
	})
}

// Delete removes an entry for good.
func (s *Files) Delete(entry string) error {
	return s.app.do(func(p *openProject) error {
		item, err := p.workspace.Item(entry)
		if err != nil {
			return err
		}
		return p.changeTree(item.Abs, []workspace.Path{item}, item.Delete)
	})
}
