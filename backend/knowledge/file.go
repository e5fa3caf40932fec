package knowledge

import (
	"fmt"
	"os"
	"path"
	"reflect"
	"strings"
	"time"

	"transom/backend/workspace"
)

// stored is a pointer to one of the files' types.
type stored[Content any] interface {
	*Content
	stamp() *Stamp
}

// idOf returns the id that a file's place gives it.
func idOf(name string) string {
	if path.Base(name) == taskFile && strings.HasPrefix(name, tasksFolder+"/") {
		return path.Base(path.Dir(name))
	}
	return strings.TrimSuffix(path.Base(name), ".json")
}

// load returns an empty value for a file that is missing or invalid.
func load[Content any, Pointer stored[Content]](s *Store, name string) (Content, source, *KnowledgeFault) {
	var value Content
	from, fault := s.readText(name)
	if fault == nil && from.found() {
		fault = decode(fileName(name), from.text, idOf(name), &value)
	}
	if fault != nil || !from.found() {
		value = *new(Content)
		emptyLists(reflect.ValueOf(&value).Elem())
	}
	Pointer(&value).stamp().Revision = from.revision
	return value, from, fault
}

// emptyLists spares the page a null where it expects a list.
func emptyLists(value reflect.Value) {
	for _, declared := range fieldsOf(value.Type()) {
		if declared.goType.Kind() == reflect.Slice {
			value.Field(declared.index).Set(reflect.MakeSlice(declared.goType, 0, 0))
		}
	}
}

func stale(name string) error {
	return explained{fileName(name) + " has changed since it was read. Load it again, and repeat the change.", ErrStale}
}

// update is the one way in which a file's JSON is written. It refuses to touch a file that is invalid.
func update[Content any, Pointer stored[Content]](c *change, name string, edit func(*Content) error) (value Content, err error) {
	value, from, fault := load[Content, Pointer](c.Store, name)
	c.notice(name, from)
	if fault != nil {
		return value, fault
	}
	before := nodeOf(reflect.ValueOf(value))
	if err := edit(&value); err != nil {
		return value, err
	}
	stamp := Pointer(&value).stamp()
	if stamp.Revision != "" && stamp.Revision != from.revision {
		return value, stale(name)
	}
	if fault := check(&value, idOf(name)); fault != nil {
		return value, fault
	}
	stamp.Revision = from.revision
	changes := differences(before, nodeOf(reflect.ValueOf(value)), "")
	if from.found() && len(changes) == 0 {
		return value, nil
	}
	text := encode(&value, schemaAddress(name), from.text)
	if err := c.replace(name, from, text, changes); err != nil {
		return value, err
	}
	stamp.Revision = revisionOf(text)
	_, isListed := any(&value).(named)
	c.listed = c.listed || isListed || !from.found()
	c.writeMarkdown(name, &value)
	return value, nil
}

func (c *change) replace(name string, old source, text string, changes []string) error {
	if len(text) > maxFileBytes {
		return fmt.Errorf("%s would be over %d KB. Shorten it.", fileName(name), maxFileBytes>>10)
	}
	if err := c.prepareFolder(); err != nil {
		return err
	}
	// An editor takes no lock, so look once more.
	if current, _ := c.readText(name); current.revision != old.revision {
		return stale(name)
	}
	workspace.RemoveTemps(c.abs(path.Dir(name)), now().Add(-time.Minute)) // what a killed process left would be committed
	c.writeSchema(name)
	if err := c.writeText(name, text); err != nil {
		return err
	}
	action := ActionChanged
	if !old.found() {
		action, changes = ActionCreated, stateOf(text)
	}
	return c.record(c.by, action, name, source{text, revisionOf(text)}, changes)
}

// remove deletes a file, or a folder with its files.
func (c *change) remove(name string, files []string) error {
	if fault := c.checkPlace(name); fault != nil {
		return fault
	}
	if err := c.prepareFolder(); err != nil {
		return err
	}
	if err := os.RemoveAll(c.abs(name)); err != nil {
		return err
	}
	c.listed = true
	for _, file := range files {
		if err := c.record(c.by, ActionDeleted, file, source{revision: NoFile}, nil); err != nil {
			return err
		}
	}
	return nil
}

// prepareFolder makes sure that the change can be audited.
func (c *change) prepareFolder() error {
	if err := c.checkAuditLog(); err != nil {
		return err
	}
	if !c.has(auditFile) && !c.has(attributesFile) {
		// Two branches both append to the log, and git can keep the lines of both.
		if err := c.writeText(attributesFile, auditFile+" merge=union\n"); err != nil {
			return err
		}
	}
	return nil
}
