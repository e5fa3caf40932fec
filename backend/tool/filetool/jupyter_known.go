package filetool

import (
	"crypto/sha256"
	"strconv"
	"sync"

	"transom/backend/jupyter"
	"transom/backend/tool"
)

// knownCells follows which cells a model has read or written. Running a notebook changes its file all
// the time, and a cell whose source is still the one that the model knows can be edited all the same.
type knownCells struct{ sources sync.Map }

// cellKey names a cell by its number or by its id.
type cellKey struct {
	session, path string
	byID          bool
	name          string
}

func keyOf(session tool.Session, file target, notebook jupyter.Notebook, index int, byID bool) cellKey {
	if byID {
		return cellKey{session.ID(), file.Name, true, notebook.Cells[index].ID}
	}
	return cellKey{session.ID(), file.Name, false, strconv.Itoa(index)}
}

func fingerprint(cell jupyter.Cell) [sha256.Size]byte {
	return sha256.Sum256([]byte(cell.Label() + "\n" + cell.Source))
}

// note takes the cells from first up to end as known, and reports whether all now are.
func (k *knownCells) note(session tool.Session, file target, notebook jupyter.Notebook, first, end int) (all bool) {
	for index := first; index < end; index++ {
		for _, byID := range []bool{false, true} {
			k.sources.Store(keyOf(session, file, notebook, index, byID), fingerprint(notebook.Cells[index]))
		}
	}
	for index := range notebook.Cells {
		if !k.knows(session, file, notebook, index, false) {
			return false
		}
	}
	return true
}

func (k *knownCells) knows(session tool.Session, file target, notebook jupyter.Notebook, index int, byID bool) bool {
	known, _ := k.sources.Load(keyOf(session, file, notebook, index, byID))
	return known == fingerprint(notebook.Cells[index])
}
