package mcpconfig

import (
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/located"
)

// projectsName is the member of the user's file that holds, by folder, the servers of the Local scope.
const projectsName = "projects"

// Load reads both files. A project's server replaces the user's of the same name once the folder is trusted.
func Load(places Places) (config Config) {
	for _, scope := range scopes {
		entries, faults := places.entries(scope)
		config.Faults = append(config.Faults, faults...)
		untrusted := scope == Project && len(entries) > 0 && !places.Trusted()
		for _, entry := range entries {
			server := places.read(entry, scope, untrusted)
			if server.Fault != nil {
				config.Faults = append(config.Faults, server.Fault)
			}
			if i := slices.IndexFunc(config.Servers, func(other Server) bool { return other.Name == server.Name }); i < 0 {
				config.Servers = append(config.Servers, server)
			} else if !untrusted {
				config.Servers[i] = server
			}
		}
	}
	slices.SortFunc(config.Servers, func(a, b Server) int { return strings.Compare(a.Name, b.Name) })
	return config
}

func (p Places) entries(scope Scope) ([]located.Value, []*located.Fault) {
	root, fault := located.ReadJSON(p.Path(scope), p.shownPath(scope), maxFileBytes)
	switch {
	case scope == Local: // a fault of the file is the User scope's
		return entriesOf(p.ownPart(root))
	case fault != nil:
		return nil, []*located.Fault{fault}
	}
	return entriesOf(root)
}

// ownPart returns what a user's file holds for this project alone.
func (p Places) ownPart(root located.Value) located.Value {
	for _, part := range root.Get(projectsName).Items {
		if p.isProject(part.Name) {
			return part
		}
	}
	return located.Value{}
}

func (p Places) isProject(dir string) bool {
	if filepath.Clean(dir) == p.Project {
		return true
	}
	resolved, err := filepath.EvalSymlinks(dir)
	return err == nil && resolved == p.Project
}

// isList takes the names under which a file holds its servers.
func isList(name string) bool {
	return located.Value{Kind: located.Object, Items: []located.Value{{Name: name}}}.Get("mcpServers", "servers").Name != ""
}

// isAside takes the members of a bare list that are no servers.
func isAside(name string) bool { return name == "$schema" || name == "inputs" || name == projectsName }

func listsOf(root located.Value) []located.Value {
	return slices.DeleteFunc(slices.Clone(root.Items), func(member located.Value) bool { return !isList(member.Name) })
}

// entriesOf returns a file's servers. A file without a list is itself one.
func entriesOf(root located.Value) ([]located.Value, []*located.Fault) {
	if lists := listsOf(root); len(lists) > 0 {
		return entriesIn(lists)
	}
	root.Items = slices.DeleteFunc(slices.Clone(root.Items), func(member located.Value) bool { return isAside(member.Name) })
	return entriesIn([]located.Value{root})
}

func checkList(list located.Value) *located.Fault {
	if list.Kind == located.Object || list.Kind == located.Absent {
		return nil
	}
	return list.Fault(`List the servers by name, as in {"mcpServers": {"NAME": {"command": "…"}}}.`)
}

// entriesIn takes the later of two entries with one name.
func entriesIn(lists []located.Value) (entries []located.Value, faults []*located.Fault) {
	for _, list := range lists {
		if fault := checkList(list); fault != nil {
			faults = append(faults, fault)
			continue
		}
		for _, entry := range list.Items {
			if len(entries)+len(faults) >= maxServers {
				return entries, append(faults, entry.Fault("A file can list %d servers. Remove some: those from here on are left out.", maxServers))
			}
			if i := slices.IndexFunc(entries, func(other located.Value) bool { return other.Name == entry.Name }); i >= 0 {
				faults = append(faults, entries[i].Fault("%s: Line %d has this name too, and is the one that counts. Rename or remove one.", shownName(entry.Name), entry.Line))
				entries = slices.Delete(entries, i, i+1)
			}
			entries = append(entries, entry)
		}
	}
	return entries, faults
}

// Describe says in lines, for the question of trust, all that a project's file would run, reach and set.
// Nothing is masked, since code can be made to look like a token.
func Describe(dir string) (lines []string) {
	entries, faults := Places{Project: dir}.entries(Project)
	for _, entry := range entries {
		server := asWritten(entry)
		words := server.words()
		for i, word := range words {
			words[i] = quoted(word)
		}
		lines = append(lines, server.Name+": "+strings.Join(words, " "))
		for _, name := range []string{"env", "environment", "envFile", "cwd", "headers", "oauth", "auth", "disabled"} {
			if setting := entry.Get(name); setting.Text != "" || len(setting.Items) > 0 {
				lines = append(lines, server.Name+", "+name+": "+encode(setting))
			}
		}
	}
	for _, fault := range faults {
		lines = append(lines, fault.Error())
	}
	return lines
}
