package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"transom/backend/permission"
)

// Policy gathers what the gate needs from all layers.
func (v *Values) Policy() permission.Policy {
	return permission.Policy{
		Mode:  PermissionMode.In(v),
		Allow: v.rules(AllowRules), Ask: v.rules(AskRules), Deny: v.rules(DenyRules),
		Folders: v.Folders(AddedFolders),
		Trusted: sync.OnceValue(func() bool { return v.config.trusts(v.dir) }),
	}
}

func (v *Values) rules(key ListKey) (rules []permission.Rule) {
	for _, item := range v.Items(key.Definition) {
		rules = append(rules, permission.Rule{Text: item.Value, Layer: string(item.Layer)})
	}
	return rules
}

// Folders returns the real paths in a list of folders. A relative one starts at the project.
func (v *Values) Folders(key ListKey) (folders []string) {
	for _, folder := range key.In(v) {
		if home, err := os.UserHomeDir(); err == nil && (folder == "~" || strings.HasPrefix(filepath.ToSlash(folder), "~/")) {
			folder = home + folder[1:]
		}
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(v.dir, folder)
		}
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folder = resolved
		}
		if filepath.IsAbs(folder) {
			folders = append(folders, filepath.Clean(folder))
		}
	}
	return folders
}

// AddRules adds to permission.allow in a layer.
func (c *Config) AddRules(scope Scope, layer Layer, rules []string) error {
	return c.Add(scope, layer, AllowRules.Definition, rules)
}

func checkAllowRule(text string) error { return permission.CheckRule(text, false) }

func checkRestriction(text string) error { return permission.CheckRule(text, true) }

func checkFolder(text string) error {
	if len(text) > maxValueBytes || strings.ContainsFunc(text, unicode.IsControl) || strings.ContainsAny(text, "*?") || strings.HasPrefix(text, "$") {
		return errors.New("Give a folder's path with no wildcard or variable, such as ~/notes or ../library.")
	}
	return nil
}
