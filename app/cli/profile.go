package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"transom/backend/config"
	"transom/backend/llm/provider"
)

type profileCommand struct {
	List   profileList   `cmd:"" default:"withargs" help:"List the profiles, and mark the one in force."`
	Add    profileAdd    `cmd:"" help:"Add a profile, or change one."`
	Remove profileRemove `cmd:"" help:"Remove a profile and its key."`
	Use    profileUse    `cmd:"" help:"Pick a profile in a layer; default is the connection that has no name."`
}

type profileList struct {
	JSON  bool       `help:"Print a JSON array."`
	Scope scopeFlags `embed:""`
}

func (c profileList) Run() error {
	return c.Scope.read(func(values *config.Values) error {
		profiles, err := values.Profiles()
		if err != nil {
			return err
		}
		if c.JSON {
			return printJSON(profiles)
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, profile := range profiles {
			mark, key := " ", ""
			if profile.Active {
				mark = "*"
			}
			if profile.HasKey {
				key = "has a key"
			} else if !profile.Ready {
				key = "needs a key"
			}
			fmt.Fprintf(table, "%s %s\t%s\t%s\t%s\n", mark, profile.Name, oneLine(profile.Model), oneLine(profile.BaseURL), key)
		}
		return table.Flush()
	})
}

type profileAdd struct {
	Name    string   `arg:""`
	Preset  string   `placeholder:"ID" help:"openrouter, openai, anthropic, gemini, deepseek, litellm, ollama, lmstudio or llamacpp. By default, a new profile's name."`
	BaseURL string   `name:"base-url" placeholder:"URL" help:"The address."`
	Model   string   `placeholder:"ID" help:"The model."`
	Key     *string  `placeholder:"-" help:"The key; - reads it from the standard input, which keeps it out of the shell's history."`
	API     *string  `name:"api" help:"auto, chat, responses or anthropic."`
	Header  []string `sep:"none" placeholder:"'NAME: VALUE'" help:"A header. May be repeated, and replaces all earlier ones."`
	Proxy   *string  `placeholder:"URL" help:"A proxy, or none."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"Another llm setting; with no value, it is removed. May be repeated."`
}

func (c profileAdd) Run() error {
	return scopeFlags{}.with(func(settings *config.Config, _ config.Scope) error {
		current, err := settings.Resolve(config.Scope{})
		if err != nil {
			return err
		}
		_, missing := current.ForModel("@" + c.Name)
		values, err := c.values(missing != nil)
		if err == nil {
			err = settings.SaveProfile(c.Name, values)
		}
		if err != nil {
			return usage(err)
		}
		fmt.Fprintf(os.Stderr, "Saved. Try it with `transom doctor --profile %[1]s`, and keep to it with `transom profile use %[1]s`.\n", c.Name)
		return nil
	})
}

func (c profileAdd) values(isNew bool) (values map[string]string, err error) {
	wanted := c.Preset
	if wanted == "" && isNew && c.BaseURL == "" {
		wanted = c.Name
	}
	var preset provider.Preset
	if i := slices.IndexFunc(provider.Presets, func(p provider.Preset) bool {
		return strings.EqualFold(p.ID, wanted) || strings.EqualFold(p.Name, wanted)
	}); i >= 0 {
		preset = provider.Presets[i]
	} else if c.Preset != "" {
		return nil, fmt.Errorf("There is no preset %q. See `transom profile add --help`, or give --base-url.", c.Preset)
	}
	values = map[string]string{}
	for key, value := range map[string]string{
		config.BaseURL.Key: cmp.Or(c.BaseURL, preset.BaseURL), config.Model.Key: cmp.Or(c.Model, preset.DefaultModel), config.Headers.Key: strings.Join(c.Header, "\n"),
	} {
		if value != "" {
			values[key] = value
		}
	}
	for key, value := range map[string]*string{config.APIKey.Key: c.Key, config.API.Key: c.API, config.Proxy.Key: c.Proxy} {
		if value != nil {
			values[key] = *value
		}
	}
	if c.Key != nil {
		if values[config.APIKey.Key], err = argumentOrStdin(*c.Key); err != nil {
			return nil, err
		}
	}
	for _, pair := range c.Set {
		key, value, paired := strings.Cut(pair, "=")
		if !paired {
			return nil, errors.New("Write each --set as KEY=VALUE.")
		}
		definition, err := config.Lookup(key)
		if err != nil {
			return nil, err
		}
		values[definition.Key] = value
	}
	return values, nil
}

type profileRemove struct {
	Name  string     `arg:""`
	Scope scopeFlags `embed:""`
}

func (c profileRemove) Run() error {
	return c.Scope.with(func(settings *config.Config, scope config.Scope) error { return settings.RemoveProfile(scope, c.Name) })
}

type profileUse struct {
	Name  string     `arg:""`
	In    layerFlag  `embed:""`
	Scope scopeFlags `embed:""`
}

func (c profileUse) Run() error {
	return c.Scope.with(func(settings *config.Config, scope config.Scope) error {
		if err := settings.Set(scope, c.In.Layer, config.ActiveProfile.Key, c.Name); err != nil {
			return err
		}
		values, err := settings.Resolve(scope)
		if err != nil {
			return err
		}
		if !strings.EqualFold(values.ProfileName(), strings.TrimSpace(c.Name)) {
			fmt.Fprintln(os.Stderr, "transom: Saved, but a higher layer overrides it here. `transom config list` shows which.")
		}
		fmt.Fprintf(os.Stderr, "The model is %s at %s.\n", oneLine(config.Model.In(values)), oneLine(config.BaseURL.In(values)))
		return nil
	})
}
