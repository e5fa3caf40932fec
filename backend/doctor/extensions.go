package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/config"
	"transom/backend/located"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/ocr"
	"transom/backend/shell"
	"transom/backend/skill"
	"transom/backend/store"
)

// Listing is what there is of servers, skills or hooks.
type Listing struct {
	// Count has those that are whole, of which Withheld wait for the folder's trust.
	Count, Withheld int
	Faults          []located.Fault
	// OffBy names what switches them all off, if anything does.
	OffBy string
}

// findings has a warning for each fault, since all else works in spite of it.
func (l Listing) findings(check string) []Finding {
	summary := Finding{Check: check, Status: OK, Detail: fmt.Sprintf("Found %d.", l.Count)}
	switch {
	case l.Count == 0 && len(l.Faults) == 0:
		summary.Detail = "There are none."
	case l.OffBy != "":
		summary.Detail += " " + l.OffBy + " turns them off."
	case l.Withheld > 0:
		summary.Status, summary.Remedy = Warn, "Review it with `transom trust --show`, then run `transom trust`."
		summary.Detail = fmt.Sprintf("Found %d. The folder is not trusted, which holds back %d.", l.Count, l.Withheld)
	}
	all := []Finding{summary}
	for _, fault := range l.Faults {
		all = append(all, Finding{check, Warn, fault.Error(), "Mend or remove it. The others load without it."})
	}
	return all
}

// checkExtensions starts no server and runs no hook.
func checkExtensions(ctx context.Context, db *store.Store, settings *config.Config, options Options) []Finding {
	if settings == nil {
		return nil
	}
	places := settings.ServerPlaces(options.Dir, options.UserHome)
	hooks, err := options.Hooks(db, settings)
	ofHooks := hooks.findings("hooks")
	if err != nil {
		ofHooks = []Finding{{"hooks", Warn, "Not checked: " + err.Error(), "Mend the settings first."}}
	}
	return slices.Concat(listServers(ctx, places).findings("MCP servers"), listSkills(places).findings("skills"), ofHooks)
}

func listServers(ctx context.Context, places mcpconfig.Places) (listing Listing) {
	loaded := mcpconfig.Load(places)
	for _, fault := range loaded.Faults {
		listing.Faults = append(listing.Faults, *fault)
	}
	for _, server := range loaded.Servers {
		switch {
		case server.Fault != nil || server.Disabled:
		case server.Untrusted:
			listing.Count, listing.Withheld = listing.Count+1, listing.Withheld+1
		case server.Transport == mcpconfig.Stdio && !isInstalled(ctx, server):
			message := fmt.Sprintf("%s: %s was not found. Install it, or give its whole path as the command.", server.Name, server.Command)
			listing.Faults = append(listing.Faults, located.Fault{File: server.File, Line: server.Line, Message: message})
		default:
			listing.Count++
		}
	}
	return listing
}

// isInstalled takes on trust a server that has a PATH of its own.
func isInstalled(ctx context.Context, server mcpconfig.Server) bool {
	program := server.Command
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(server.Dir, program)
	}
	_, err := shell.FindProgram(ctx, program)
	return err == nil || slices.ContainsFunc(server.Env, func(variable string) bool { return strings.HasPrefix(variable, "PATH=") })
}

func listSkills(places mcpconfig.Places) Listing {
	catalog := skill.NewLibrary(skill.Places{Home: places.Home, UserHome: places.UserHome, Root: places.Project}).Scan()
	listing := Listing{Count: len(catalog.Usable())}
	for _, fault := range catalog.Faults {
		listing.Faults = append(listing.Faults, *fault)
	}
	if claims := skill.NeedingTrust(places.Project); len(claims) > 0 && !places.Trusted() {
		listing.Withheld = len(claims)
	}
	return listing
}

func checkTesseract(ctx context.Context) Finding {
	const check = "tesseract"
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	found := ocr.Find(ctx)
	if found.Advice != "" {
		return Finding{check, Warn, "The text in scans and images can't be read in both English and Chinese.", found.Advice}
	}
	return Finding{Check: check, Status: OK, Detail: found.Path + " reads " + strings.Join(found.Languages, ", ") + "."}
}
