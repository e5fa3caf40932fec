package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/store"
	"transom/backend/workspace"
)

// The keys of a folder's shelf. The settings file's trusted version has a key of
// its own, ProjectFileName, so that Resolve need not look at the other items.
const (
	trustedKey  = "folder"   // the version of each other item, as JSON
	declinedKey = "declined" // the Version to which the user said no
	editedKey   = "edited"   // the version that .mcp.json is being given by the user
)

// TrustItem is something in a project that would run or change settings. Lines say what, in short.
type TrustItem struct {
	Path  string   `json:"path"`
	What  string   `json:"what"`
	Lines []string `json:"lines"`
	// Changed is set if it is not as the user last trusted it.
	Changed bool `json:"changed"`

	version string
}

// Trust is where a folder stands with the user.
type Trust struct {
	Trusted bool `json:"trusted"`
	// Ask is set while the user has said neither yes nor no to the items as they are now.
	Ask bool `json:"ask"`
	// Lapsed is set if the folder was trusted before its items changed.
	Lapsed bool        `json:"lapsed"`
	Items  []TrustItem `json:"items"`
	// AgentsWait is set if it is trusted, but for agents that are new or changed. Those run nothing, so they hold back only each other.
	AgentsWait bool `json:"agentsWait"`
	// Version names the items as they are now.
	Version string `json:"version"`
}

func trustShelf(dir string) store.Shelf { return store.Shelf{Kind: "trust", Owner: dir} }

func everTrusted(stored map[string]string) bool {
	return stored[trustedKey] != "" || stored[ProjectFileName] != ""
}

// ownFiles choose what runs outside the sandbox, which can guard only those that exist.
var ownFiles = []string{ProjectFileName, mcpconfig.ProjectFile, ".claude/settings.json", ".claude/settings.local.json"}

// flagCovers reports whether --trust holds for the files. It does not for one that has appeared since, which the agent may have made.
func (c *Config) flagCovers(dir string, names ...string) bool {
	if !c.trustAll {
		return false
	}
	present := func(name string) bool { return exists(filepath.Join(dir, name)) }
	stored, known := c.absent.Load(dir)
	if !known {
		stored, _ = c.absent.LoadOrStore(dir, slices.DeleteFunc(slices.Clone(ownFiles), present))
	}
	absent, _ := stored.([]string)
	return !slices.ContainsFunc(absent, func(name string) bool { return slices.Contains(names, name) && present(name) })
}

// Trust looks at the folder as it is now.
func (c *Config) Trust(dir string) (Trust, error) {
	trust, _, err := c.survey(dir)
	return trust, err
}

func (c *Config) survey(dir string) (Trust, *ProjectFile, error) {
	file, err := c.projectFile(dir)
	if err != nil {
		return Trust{}, nil, err
	}
	stored, err := c.store.Preferences(trustShelf(dir))
	if err != nil {
		return Trust{}, nil, err
	}
	versions := map[string]string{}
	_ = json.Unmarshal([]byte(stored[trustedKey]), &versions) // with none, no item is trusted
	versions[ProjectFileName] = stored[ProjectFileName]

	trust, before := Trust{Items: trustItems(dir, file)}, everTrusted(stored)
	var all strings.Builder
	for i, item := range trust.Items {
		trust.Items[i].Changed = before && versions[item.Path] != item.version && (item.Path != mcpconfig.ProjectFile || stored[editedKey] != item.version)
		all.WriteString(item.Path + "\x00" + item.version + "\x00")
	}
	trust.Version = workspace.Version([]byte(all.String()))
	changed := func(agents bool) bool {
		return slices.ContainsFunc(trust.Items, func(item TrustItem) bool { return item.Changed && (item.What == agentItem) == agents })
	}
	covered := c.flagCovers(dir, ownFiles...)
	trust.Trusted = covered || before && !changed(false)
	trust.AgentsWait = trust.Trusted && !covered && changed(true)
	trust.Lapsed = before && !trust.Trusted
	trust.Ask = !trust.Trusted && stored[declinedKey] != trust.Version
	return trust, file, nil
}

// trusts looks at the items only if that can matter.
func (c *Config) trusts(dir string) bool {
	if c.flagCovers(dir, ownFiles...) {
		return true
	}
	if stored, err := c.store.Preferences(trustShelf(dir)); err != nil || !everTrusted(stored) {
		return false
	}
	trust, err := c.Trust(dir)
	return err == nil && trust.Trusted
}

// SetTrust stores the user's answer. It fails if the items are no longer those of version, unless that is empty.
func (c *Config) SetTrust(dir, version string, trusted bool) error {
	trust, file, err := c.survey(dir)
	shelf := trustShelf(dir)
	switch {
	case err != nil:
		return err
	case version != "" && version != trust.Version:
		return errors.New("What this folder would run has changed since it was shown. Look at it again, then answer.")
	case !trusted:
		return cmp.Or(c.store.DeletePreference(shelf, trustedKey), c.store.DeletePreference(shelf, ProjectFileName), c.store.SetPreference(shelf, declinedKey, trust.Version))
	case file != nil && file.Problem != "":
		return errors.New(file.Problem)
	}
	versions := map[string]string{}
	for _, item := range trust.Items {
		versions[item.Path] = item.version
	}
	encoded, err := json.Marshal(versions)
	if err != nil {
		return err
	}
	return cmp.Or(
		c.store.SetPreference(shelf, ProjectFileName, versions[ProjectFileName]),
		c.store.SetPreference(shelf, trustedKey, string(encoded)),
		c.store.DeletePreference(shelf, declinedKey),
	)
}

// carryTrust runs write, by which the user turns .mcp.json from before, nil if there is none, into after. If the one was trusted, so is the other.
func (c *Config) carryTrust(dir string, before, after []byte, write func() error) error {
	shelf := trustShelf(dir)
	stored, err := c.store.Preferences(shelf)
	if err != nil {
		return err
	}
	versions := map[string]string{}
	_ = json.Unmarshal([]byte(stored[trustedKey]), &versions) // with none, no item is trusted
	if !everTrusted(stored) || before != nil && versions[mcpconfig.ProjectFile] != contentVersion(before) {
		return write()
	}
	versions[mcpconfig.ProjectFile] = contentVersion(after)
	encoded, _ := json.Marshal(versions)
	// Both versions count for a moment, or a window that looks just then would stop the servers.
	if err = c.store.SetPreference(shelf, editedKey, contentVersion(after)); err == nil {
		err = write()
	}
	if err == nil {
		err = c.store.SetPreference(shelf, trustedKey, string(encoded))
	}
	return cmp.Or(err, c.store.DeletePreference(shelf, editedKey))
}
