package knowledge

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

func (c *change) remember(name string, file source) {
	if c.seen == nil {
		c.seen = map[string]string{}
	}
	c.seen[name] = file.text
}

// notice audits a file as an outside edit if it is not as the log last had it, and brings its Markdown up to date.
func (c *change) notice(name string, file source) {
	last := cmp.Or(c.revisions()[name], NoFile)
	if file.revision == "" || file.revision == last {
		c.remember(name, file)
		return
	}
	action, changes := ActionDeleted, []string(nil)
	if file.found() {
		action, changes = ActionChanged, c.describeEdit(name, file, last)
		if last == NoFile {
			action = ActionCreated
		}
	}
	// If the log can't take it now, the next look finds it again.
	if c.prepareFolder() == nil && c.record(Actor{Kind: ByOutside}, action, name, file, changes) == nil {
		c.listed = true
	}
}

func (c *change) describeEdit(name string, file source, last string) []string {
	format := formatOf(name)
	value, old := format.empty(), format.empty()
	if fault := decode(name, file.text, idOf(name), value); fault != nil {
		return []string{strings.TrimSuffix("invalid at "+fault.Field, " at ")}
	}
	c.writeMarkdown(name, value)
	if before := c.seen[name]; revisionOf(before) == last && decode(name, before, idOf(name), old) == nil {
		return differences(validNode(canonical(old)), validNode(canonical(value)), "")
	}
	return stateOf(canonical(value))
}

// Notice audits what was changed from outside, and brings the registry and the Markdown up to date with it.
func (s *Store) Notice() error {
	if !s.Exists() {
		return nil
	}
	return s.changing(Actor{Kind: ByOutside}, func(c *change) error {
		files, _ := c.files()
		c.noticeAll(files)
		c.listed = c.listed || len(files) > 0
		return nil
	})
}

// noticeEntries is Notice for the rules and the components alone.
func (s *Store) noticeEntries() error {
	return s.changing(Actor{Kind: ByOutside}, func(c *change) error {
		var files []string
		for _, listed := range slices.Concat(c.registered(rulesFolder), c.registered(componentsFolder)) {
			files = append(files, listed.File)
		}
		if len(files) > 0 {
			c.noticeAll(files)
		}
		return nil
	})
}

func (c *change) noticeAll(files []string) {
	for _, name := range files {
		file, _ := c.readText(name)
		c.notice(name, file)
	}
	revisions := c.revisions()
	for _, name := range slices.Sorted(maps.Keys(revisions)) {
		if revisions[name] != NoFile && !c.has(name) {
			c.notice(name, source{revision: NoFile})
		}
	}
}

// Check returns every fault in the folder, the registry and the audit log included. It writes nothing.
func (s *Store) Check() []KnowledgeFault {
	files, faults := s.files()
	for _, name := range append(files, registryFile) {
		file, fault := s.readText(name)
		if fault == nil && file.found() {
			fault = decode(fileName(name), file.text, idOf(name), formatOf(name).empty())
		}
		if fault != nil && name == registryFile && fault.Field != "version" {
			fault.Message += " `transom knowledge rebuild` sets it aside and writes a new one."
		}
		faults = withFault(faults, fault)
	}
	_, inLog := s.readAudit()
	for _, fault := range inLog {
		faults = withFault(faults, &fault)
	}
	return faults
}

// withFault adds a fault unless it is nil or known, as that of a folder is for each of its files.
func withFault(faults []KnowledgeFault, fault *KnowledgeFault) []KnowledgeFault {
	if fault == nil || slices.Contains(faults, *fault) {
		return faults
	}
	return append(faults, *fault)
}
