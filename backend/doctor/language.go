package doctor

import (
	"context"
	"slices"
	"strings"

	"transom/backend/config"
	"transom/backend/lsp"
)

// checkLanguageServers starts none, since they may run the project's code.
func checkLanguageServers(ctx context.Context, values *config.Values, dir string) Finding {
	const check = "language servers"
	specs := lsp.Known
	if values != nil {
		specs = values.LanguageServers()
	}
	var found, missing []string
	for i, spec := range specs {
		if spec.Installed(ctx, dir) {
			found = append(found, spec.Name())
		} else if i < len(specs)-len(lsp.Known) {
			missing = append(missing, spec.Name())
		}
	}
	slices.Sort(found)
	names := strings.Join(slices.Compact(found), ", ")
	switch {
	case len(specs) == 0:
		return Finding{Check: check, Status: OK, Detail: "language.enabled turns them off."}
	case len(missing) > 0:
		return Finding{check, Warn, "Not found: " + strings.Join(missing, ", ") + ".", "Install it, or mend its entry in language.servers."}
	case len(found) == 0:
		return Finding{check, Warn, "None is on the PATH, so the agent is not told of the errors that its edits cause.", "Install gopls, typescript-language-server, pyright, rust-analyzer or clangd, or name another in language.servers."}
	case values != nil && !values.Policy().Trusted():
		return Finding{Check: check, Status: OK, Detail: "Found " + names + ". They run only in a trusted folder; `transom trust` trusts this one."}
	}
	return Finding{Check: check, Status: OK, Detail: "Found " + names + "."}
}
