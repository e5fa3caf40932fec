package mcpconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/tailscale/hujson"

	"transom/backend/located"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

func (e Editor) edit(scope Scope, own bool, change func(lists []object) error) error {
	if !slices.Contains(scopes, scope) {
		return Mistake{fmt.Errorf("There is no scope %q. Choose user, project or local.", scope)}
	}
	locks := filepath.Join(e.Home, "locks")
	lock := flock.New(filepath.Join(locks, "mcp"))
	if err := cmp.Or(os.MkdirAll(locks, 0o700), lock.Lock()); err != nil {
		return err
	}
	defer lock.Close()
	path := workspace.Path{Abs: e.Path(scope), Name: e.shownPath(scope)}
	if fault := checkShape(path); fault != nil {
		return fmt.Errorf("Nothing was changed. %w", fault)
	}
	before, err := os.ReadFile(path.Abs)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	after, err := e.changed(before, scope, change)
	switch {
	case err != nil:
		return err
	case len(after) > maxFileBytes:
		return fmt.Errorf("%s would be over %d KB. Shorten the entry.", path.Name, maxFileBytes>>10)
	case scope == Project:
		return e.WriteProject(before, after, own, func() error { return write(path, after, 0o666) })
	}
	if info, err := os.Stat(path.Abs); err == nil {
		_ = os.Chmod(path.Abs, info.Mode()&0o600) // it may hold tokens; some file systems have no modes
	}
	return write(path, after, 0o600)
}

// checkShape finds what keeps a file from being edited. A broken entry does not.
func checkShape(path workspace.Path) *located.Fault {
	root, fault := located.ReadJSON(path.Abs, path.Name, maxFileBytes)
	for _, part := range append(listsOf(root), root, root.Get(projectsName)) {
		fault = cmp.Or(fault, checkList(part))
	}
	return fault
}

func write(path workspace.Path, data []byte, mode fs.FileMode) error {
	if err := path.CheckWritable(); err != nil {
		return err
	}
	return workspace.WriteAtomic(path.Abs, data, mode)
}

func (e Editor) changed(before []byte, scope Scope, change func(lists []object) error) ([]byte, error) {
	file, err := textfile.Decode(before)
	if err != nil {
		return nil, err
	}
	text := file.Text
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	document, err := hujson.Parse([]byte(text + "\n")) // the line break ends a last comment
	if err != nil {
		return nil, err
	}
	if _, isObject := document.Value.(*hujson.Object); !isObject {
		document.Value = &hujson.Object{}
	}
	root := object{Object: document.Value.(*hujson.Object), step: "  "}
	indent, _ := root.memberIndent()
	if root.step = cmp.Or(indent, root.step); scope == Local {
		root = root.child(projectsName, named(projectsName)).child(e.Project, e.isProject)
	}
	if err := change(root.lists()); err != nil {
		return nil, err
	}
	file, err = file.WithText(strings.TrimSuffix(document.String(), "\n"))
	return file.Bytes(), err
}

// lists returns the objects that hold the servers, of which there is at least one.
func (o object) lists() []object {
	has := func(fits func(string) bool) bool {
		return slices.ContainsFunc(o.Members, func(member hujson.ObjectMember) bool { return fits(nameOf(member)) })
	}
	if !has(isList) && has(func(name string) bool { return !isAside(name) }) {
		return []object{o}
	}
	o.child("mcpServers", isList)
	return o.children(isList)
}
