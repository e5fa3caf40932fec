package mcpconfig

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"transom/backend/located"
	"transom/backend/workspace"
)

// maxForeignBytes is large, since Claude Code keeps its history in the file with its servers.
const maxForeignBytes = 32 << 20

// OfferState says whether a server can be imported.
type OfferState string

// The states of an offer. Only a Fresh one is imported.
const (
	Fresh   OfferState = "new"
	Present OfferState = "present" // the same server is there, under whatever name
	Clash   OfferState = "clash"   // another server has its name
	Broken  OfferState = "broken"
)

// McpOffer is a server that another program has.
type McpOffer struct {
	// ID changes with the entry, so that what is imported is what was shown.
	ID        string     `json:"id"`
	App       string     `json:"app"`
	File      string     `json:"file"`
	Name      string     `json:"name"`
	Scope     string     `json:"scope"`
	Transport string     `json:"transport"`
	Target    string     `json:"target"`
	State     OfferState `json:"state"`
	// Problem says why it is broken, or what it will need before it runs.
	Problem string `json:"problem,omitempty"`

	entry located.Value
}

// source is a file of another program, whose servers go to scope.
type source struct {
	app, path string
	scope     Scope
}

func (p Places) sources(system string) (all []source) {
	if p.UserHome != "" {
		settings := filepath.Join(p.UserHome, ".config")
		switch system {
		case "darwin":
			settings = filepath.Join(p.UserHome, "Library", "Application Support")
		case "windows":
			settings = p.insideHome("APPDATA", filepath.Join(p.UserHome, "AppData", "Roaming"))
		default:
			settings = p.insideHome("XDG_CONFIG_HOME", settings)
		}
		claudeCode := filepath.Join(p.insideHome("CLAUDE_CONFIG_DIR", p.UserHome), ".claude.json")
		all = []source{
			{"Claude Desktop", filepath.Join(settings, "Claude", "claude_desktop_config.json"), User},
			{"Claude Code", claudeCode, User},
			{"Claude Code", claudeCode, Local},
			{"Cursor", filepath.Join(p.UserHome, ".cursor", "mcp.json"), User},
		}
		if system == "windows" { // the Store's package has a folder of its own
			packaged := filepath.Join(p.UserHome, "AppData", "Local", "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming")
			all = append(all, source{"Claude Desktop", filepath.Join(packaged, "Claude", "claude_desktop_config.json"), User})
		}
		for _, edition := range []string{"Code", "Code - Insiders"} {
			for _, name := range []string{"mcp.json", "settings.json"} {
				all = append(all, source{"VS " + edition, filepath.Join(settings, edition, "User", name), User})
			}
		}
	}
	return append(all,
		source{"Cursor", filepath.Join(p.Project, ".cursor", "mcp.json"), Project},
		source{"VS Code", filepath.Join(p.Project, ".vscode", "mcp.json"), Project})
}

// insideHome returns the folder that a variable names, unless that is outside the user's.
func (p Places) insideHome(variable, usual string) string {
	if dir := p.Getenv(variable); filepath.IsAbs(dir) && workspace.Within(p.UserHome, dir) {
		return dir
	}
	return usual
}

func (p Places) foreignEntries(from source, root located.Value) ([]located.Value, []*located.Fault) {
	switch {
	case from.scope == Local:
		return entriesIn(listsOf(p.ownPart(root)))
	case filepath.Base(from.path) == "settings.json":
		return entriesIn([]located.Value{root.Get("mcp").Get("servers"), root.Get("mcp.servers")})
	}
	return entriesIn(listsOf(root))
}

// AllApps stands for claude-desktop, claude-code, cursor and vscode.
const AllApps = "all"

// Offers lists the servers of another program, and the faults of its files.
func (p Places) Offers(app string) ([]McpOffer, []*located.Fault) {
	return p.offers(slices.DeleteFunc(p.sources(runtime.GOOS), func(from source) bool {
		return app != AllApps && !strings.HasPrefix(strings.ToLower(strings.ReplaceAll(from.app, " ", "")), strings.ReplaceAll(app, "-", ""))
	}))
}

func (p Places) offers(sources []source) (offers []McpOffer, faults []*located.Fault) {
	var known []Server
	for _, scope := range scopes {
		entries, _ := p.entries(scope)
		for _, entry := range entries {
			server := asWritten(entry)
			server.Scope = scope
			known = append(known, server)
		}
	}
	roots := map[string]located.Value{}
	for _, from := range sources {
		root, read := roots[from.path]
		if !read {
			var fault *located.Fault
			root, fault = located.ReadJSON(from.path, from.path, maxForeignBytes)
			roots[from.path], faults = root, append(faults, fault)
		}
		entries, more := p.foreignEntries(from, root)
		faults = append(faults, more...)
		for _, entry := range entries {
			server := asWritten(entry)
			server.Scope = from.scope
			offer := offerOf(from, entry, server, known)
			if offers = append(offers, offer); offer.State == Fresh {
				known = append(known, server)
			}
		}
	}
	return offers, slices.DeleteFunc(faults, func(fault *located.Fault) bool { return fault == nil })
}

func offerOf(from source, entry located.Value, server Server, known []Server) McpOffer {
	offer := McpOffer{
		ID: workspace.Version([]byte(from.path + "\x00" + string(from.scope) + entry.Name + encode(entry)))[:16], App: from.app, File: from.path,
		Name: server.Name, Scope: string(from.scope), Transport: string(server.Transport), Target: server.Target, State: Fresh, entry: entry,
	}
	switch input := inputReference().FindString(encode(entry)); {
	case server.Fault != nil:
		offer.State, offer.Problem = Broken, server.Fault.Error()
	case slices.ContainsFunc(known, func(other Server) bool {
		other.Guessed = server.Guessed
		return (other.Scope == server.Scope || other.Scope == User) && reflect.DeepEqual(other.Connection, server.Connection)
	}):
		offer.State = Present
	case slices.ContainsFunc(known, func(other Server) bool { return other.Scope == server.Scope && other.Name == server.Name }):
		offer.State = Clash
	case input != "":
		offer.Problem = fmt.Sprintf("%s: Once it is imported, put a value or a variable in place of %s.", server.Name, input)
	}
	return offer
}

var inputReference = lazily(`\$\{input:[\w.-]+\}`)

// Take imports an offer. What came from a project's files is not the user's own, so the folder must be trusted anew.
func (e Editor) Take(offer McpOffer) error {
	_, err := e.add(Scope(offer.Scope), []located.Value{offer.entry}, false)
	return err
}

// Import takes the new ones among the offers with these ids, and returns their names.
func (e Editor) Import(ids []string) (names []string, err error) {
	offers, _ := e.Offers(AllApps)
	for _, id := range ids {
		if !slices.ContainsFunc(offers, func(offer McpOffer) bool { return offer.ID == id }) {
			return nil, errors.New("A server has changed since it was shown. Look at the list again, then import.")
		}
	}
	for _, offer := range offers {
		if offer.State == Fresh && slices.Contains(ids, offer.ID) {
			failure := e.Take(offer)
			if err = cmp.Or(err, failure); failure == nil {
				names = append(names, offer.Name)
			}
		}
	}
	return names, err
}
