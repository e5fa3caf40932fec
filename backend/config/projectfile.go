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
	"transom/backend/store"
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
		return &event.Problem{Code: event.ProblemSetup, Cause: ProjectFileName + " has changed since you trusted it.", Remedy: "Review it, then trust it again in Settings, or pass --trust."}
	case file.Trusted && file.Problem != "":
		return &event.Problem{Code: event.ProblemSetup, Cause: file.Problem, Remedy: "Then try again."}
	}
	return nil
}

func trustShelf(dir string) store.Shelf { return store.Shelf{Kind: "trust", Owner: dir} }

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
	file.Trusted = c.trustAll || trusted[ProjectFileName] == file.version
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
	decoder := json.NewDecoder(bytes.NewReader(standard))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return errors.New(`It must hold one object, such as {"llm.model": "…"}.`)
	}
	delete(object, "$schema")
	return collectValues("", object, values)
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
		switch object[name].(type) {
		case map[string]any, []any:
			return fmt.Errorf("Give %s a text, a number, true or false.", prefix+name)
		}
		definition, value, err := checked(prefix+name, fmt.Sprint(object[name]))
		switch {
		case err != nil:
			return err
		case definition.Kind == KindSecret:
			return fmt.Errorf("A project's file may not hold %s. Remove it, and use `transom config set`.", definition.Key)
		}
		if earlier, twice := values[definition.Key]; twice && earlier != value {
			return fmt.Errorf("It sets %s twice; keep one.", definition.Key)
		}
		values[definition.Key] = value
	}
	return nil
}
