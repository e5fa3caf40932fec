package jupyter

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"transom/backend/diff"
)

// Insert returns the edit that puts a new cell at an index. The cell is written like its nearest neighbour.
func (n Notebook) Insert(index int, cellType, source string) diff.Edit {
	s, like := n.style(), n.nearest(index, cellType)
	values := map[string]string{"cell_type": s.quote(cellType), "metadata": "{}", "source": s.source(source, like.get("source"))}
	if cellType == Code {
		values["execution_count"], values["outputs"] = "null", "[]"
	}
	if n.wantsIDs() {
		values["id"] = s.quote(n.newID(source))
	}
	var members []string
	for _, name := range like.names() {
		if value, wanted := values[name]; wanted {
			members = append(members, s.quote(name)+s.colon+value)
			delete(values, name)
		}
	}
	cell := parseContainer("{" + like.layout(s.at(cellDepth)).join(members) + "}")
	for _, name := range []string{"cell_type", "execution_count", "id", "metadata", "outputs", "source"} {
		if value, missing := values[name]; missing {
			cell = s.set(cell, name, value)
		}
	}
	return n.list.insert(index, cell.text, s.at(cellsDepth))
}

// Replace returns the edit that gives a cell a type and a source. Outputs go with the code that made them.
func (n Notebook) Replace(index int, cellType, source string) diff.Edit {
	s, old := n.style(), n.Cells[index]
	cell := old.object
	if cellType != old.Type {
		cell = s.set(cell, "cell_type", s.quote(cellType))
	}
	if source != old.Source {
		cell = s.set(cell, "source", s.source(source, cell.get("source")))
	}
	if cell.text != old.object.text {
		if cellType == Code {
			cell = without(s.set(s.set(cell, "execution_count", "null"), "outputs", "[]"), "attachments")
		} else {
			cell = without(without(cell, "execution_count"), "outputs")
		}
		if n.wantsIDs() && cell.find("id") < 0 {
			cell = s.set(cell, "id", s.quote(n.newID(source)))
		}
	}
	return diff.Edit{Start: n.list.items[index].start, End: n.list.items[index].end(), New: cell.text}
}

// Delete returns the edit that removes a cell.
func (n Notebook) Delete(index int) diff.Edit { return n.list.remove(index) }

// set puts a new member in its place by the alphabet if the object is in that order, and else last.
func (s style) set(object container, name, raw string) container {
	if at := object.find(name); at >= 0 {
		return object.after(diff.Edit{Start: object.items[at].value.Index, End: object.items[at].end(), New: raw})
	}
	at := len(object.items)
	if names := object.names(); slices.IsSorted(names) {
		at, _ = slices.BinarySearch(names, name)
	}
	return object.after(object.insert(at, s.quote(name)+s.colon+raw, s.at(cellDepth)))
}

func without(object container, name string) container {
	for at := object.find(name); at >= 0; at = object.find(name) {
		object = object.after(object.remove(at))
	}
	return object
}

// nearest prefers a cell of the type, which has all the members.
func (n Notebook) nearest(index int, cellType string) (like container) {
	best := 0
	for i, cell := range n.Cells {
		score := len(n.Cells) + 1 - max(index-1-i, i-index)
		if cell.Type == cellType {
			score += len(n.Cells)
		}
		if score > best {
			best, like = score, cell.object
		}
	}
	return like
}

func (n Notebook) wantsIDs() bool { return n.root.get("nbformat_minor").Int() >= 5 }

// newID is the same for the same edit, and can't be taken for a number.
func (n Notebook) newID(source string) string {
	for sum := sha256.Sum256([]byte(n.root.text + source)); ; sum = sha256.Sum256(sum[:]) {
		id := fmt.Sprintf("%x", sum[:4])
		if strings.ContainsAny(id, "abcdf") && !slices.ContainsFunc(n.Cells, func(cell Cell) bool { return cell.ID == id }) {
			return id
		}
	}
}
