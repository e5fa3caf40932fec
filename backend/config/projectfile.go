package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/tailscale/hujson"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// ProjectFileName is the settings file that a project may commit.
const ProjectFileName = ".transom/settings.json"

const maxProjectFileBytes = 64 << 10

// ProjectFile is a project's settings file. It applies only while Trusted, and
// if it has a Problem it has no values.
type ProjectFile struct {
	Path    string            `json:"path"`
	Trusted bool              `json:"trusted"`
	Values  map[string]string `json:"values"`
	Problem string            `json:"problem"`

	version string
	// lapsed is set if the user trusted other bytes than these.
	lapsed bool
}

// CheckProjectFile fails if the project's file should apply and can't. Going on
// without it could lift a restriction, or send the code to another provider.
func (v *Values) CheckProjectFile() error {
	switch file := v.ProjectFile; {
	case file == nil:
	case file.lapsed:
		return &event.Problem{Code: event.ProblemSetup, Cause: ProjectFileName + " has changed since you trusted it.", Remedy: "Review it, then trust it again in Settings or with `transom trust`, or pass --trust."}
	case file.Trusted && file.Problem != "":
		return &event.Problem{Code: event.ProblemSetup, Cause: file.Problem, Remedy: "Then try again."}
	}
	return nil
}

// TrustProjectFile lets the project's settings file apply until its bytes change.
func (c *Config) TrustProjectFile(dir string) error {
	file, err := c.projectFile(dir)
	switch {
	case err != nil:
		return err
	case file == nil:
		return fmt.Errorf("This project has no %s to trust.", ProjectFileName)
	case file.Problem != "":
		return errors.New(file.Problem)
	}
	return c.store.SetPreference(trustShelf(dir), ProjectFileName, file.version)
}

func (c *Config) projectFile(dir string) (*ProjectFile, error) {
	covered := c.flagCovers(dir, ProjectFileName)
	data, err := readSmallFile(filepath.Join(dir, ProjectFileName))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	file := &ProjectFile{Path: ProjectFileName, Values: map[string]string{}, version: workspace.Version(data)}
	if err == nil {
		err = parseProjectFile(data, file.Values)
	}
	if err != nil {
		clear(file.Values)
		file.Problem = fmt.Sprintf("%s can't be used. %v", ProjectFileName, err)
	}
	trusted, err := c.store.Preferences(trustShelf(dir))
	file.Trusted = covered || trusted[ProjectFileName] == file.version
	file.lapsed = !file.Trusted && trusted[ProjectFileName] != ""
	return file, err
}

func readSmallFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxProjectFileBytes {
		return nil, fmt.Errorf("It must be a plain file of at most %d KB.", maxProjectFileBytes>>10)
	}
	return os.ReadFile(name)
}

// parseProjectFile takes JSON with comments and trailing commas, in any text encoding.
func parseProjectFile(data []byte, values map[string]string) error {
	file, err := textfile.Decode(data)
	if err != nil {
		return errors.New("It is not text; save it as UTF-8.")
	}
	if strings.TrimSpace(file.Text) == "" {
		return nil
	}
	standard, err := hujson.Standardize([]byte(file.Text + "\n"))
	if err != nil {
		return fmt.Errorf("Mend its JSON at %s.", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	standard = withoutHooks(standard)
	decoder := json.NewDecoder(bytes.NewReader(standard))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return errors.New(`It must hold one object, such as {"llm.model": "…"}.`)
	}
	if name := repeatedName(standard); name != "" {
		return fmt.Errorf("It has %q twice in one object; keep one.", name)
	}
	delete(object, "$schema")
	return collectValues("", object, values)
}

// withoutHooks leaves hooks to their own reader, so that a broken one voids no setting. The settings named hooks.* stay.
func withoutHooks(standard []byte) []byte {
	root, _ := hujson.Parse(standard)
	object, isObject := root.Value.(*hujson.Object)
	if !isObject {
		return standard
	}
	nameOf := func(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }
	object.Members = slices.DeleteFunc(object.Members, func(member hujson.ObjectMember) bool {
		if !strings.EqualFold(nameOf(member), "hooks") {
			return strings.EqualFold(nameOf(member), "disableAllHooks")
		}
		group, nested := member.Value.Value.(*hujson.Object)
		if nested {
			group.Members = slices.DeleteFunc(group.Members, func(inner hujson.ObjectMember) bool {
				_, err := Lookup("hooks." + nameOf(inner))
				return err != nil
			})
		}
		return !nested || len(group.Members) == 0
	})
	root.Standardize()
	return root.Pack()
}

// repeatedName finds an entry that would silently replace an earlier one, such as a second list of deny rules.
func repeatedName(standard []byte) string {
	root, _ := hujson.Parse(standard)
	for value := range root.All() {
		object, isObject := value.Value.(*hujson.Object)
		if !isObject {
			continue
		}
		seen := map[string]string{}
		for _, member := range object.Members {
			name, content := member.Name.Value.(hujson.Literal).String(), strings.TrimSpace(member.Value.String())
			if earlier, twice := seen[name]; twice && earlier != content {
				return name
			}
			seen[name] = content
		}
	}
	return ""
}

func checkedEntry(key string, value any) (*Definition, string, error) {
	// Claude Code's settings have the rules under "permissions".
	if name, plural := strings.CutPrefix(key, "permissions."); plural {
		key = "permission." + name
	}
	definition, err := Lookup(key)
	if err != nil {
		return nil, "", err
	}
	switch value.(type) {
	case map[string]any, []any:
		encoded, err := json.Marshal(value)
		switch {
		case definition.Kind != KindList:
			return nil, "", fmt.Errorf("Give %s a text, a number, true or false.", key)
		case err != nil || encoded[0] != '[':
			return nil, "", fmt.Errorf("Give %s an array of texts.", key)
		}
		return checked(key, string(encoded))
	}
	return checked(key, fmt.Sprint(value))
}

// collectValues takes both {"llm.model": …} and {"llm": {"model": …}}.
func collectValues(prefix string, object map[string]any, values map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if object[name] == nil {
			continue
		}
		if group, nested := object[name].(map[string]any); nested && prefix == "" {
			if err := collectValues(name+".", group, values); err != nil {
				return err
			}
			continue
		}
		definition, value, err := checkedEntry(prefix+name, object[name])
		switch {
		case err != nil:
			return err
		case definition.Kind == KindSecret || definition == Proxy.Definition:
			return fmt.Errorf("A project's file may not hold %s. Remove it, and use `transom config set`.", definition.Key)
		case definition == Headers.Definition && strings.Contains(value, "${"):
			return fmt.Errorf("A project's file may not read variables in %s. Remove that header, and use `transom config add`.", definition.Key)
		}
		if earlier, twice := values[definition.Key]; twice && earlier != value {
			return fmt.Errorf("It sets %s twice; keep one.", definition.Key)
		}
		values[definition.Key] = value
	}
	return nil
}
