package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"transom/backend/config"
	"transom/backend/workspace"
)

type configCommand struct {
	Get    configGet    `cmd:"" help:"Print a setting's value."`
	Set    configSet    `cmd:"" help:"Store a value in a layer."`
	Unset  configUnset  `cmd:"" help:"Remove a value from a layer."`
	Add    configAdd    `cmd:"" help:"Add entries to a list, such as permission.allow, in a layer."`
	Remove configRemove `cmd:"" help:"Remove entries from a list in a layer."`
	List   configList   `cmd:"" help:"Show all settings, and where each value comes from."`
}

// scopeFlags say whose settings are meant.
type scopeFlags struct {
	Dir     string `help:"The project's folder; by default the current one, or that of the session."`
	Session string `placeholder:"ID" help:"The session whose layer counts too."`
	Trust   bool   `help:"Count the project's .transom/settings.json even if it is not trusted."`
}

type layerFlag struct {
	Layer config.Layer `enum:"user,project,session" default:"user" help:"The layer to change: user, project or session."`
}

func (f scopeFlags) with(work func(*config.Config, config.Scope) error) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	settings, err := overrides{Trust: f.Trust}.config(db)
	if err != nil {
		return err
	}
	var scope config.Scope
	if f.Session != "" {
		session, err := db.FindSession(f.Session)
		if err != nil {
			return err
		}
		scope = config.Scope{Dir: session.Dir, Session: session.ID}
	}
	folder, err := workspace.Open(cmp.Or(f.Dir, scope.Dir, "."))
	if err != nil {
		return err
	}
	scope.Dir = folder.Root()
	return work(settings, scope)
}

func (f scopeFlags) read(work func(*config.Values) error) error {
	return f.with(func(settings *config.Config, scope config.Scope) error {
		values, err := settings.Resolve(scope)
		if err != nil {
			return err
		}
		if err := checkProjectFile(values); err != nil {
			return err
		}
		return work(values)
	})
}

type configGet struct {
	Key   string     `arg:""`
	Scope scopeFlags `embed:""`
}

func (c configGet) Run() error {
	definition, err := config.Lookup(c.Key)
	if err != nil {
		return usage(err)
	}
	return c.Scope.read(func(values *config.Values) error {
		_, err := fmt.Println(values.Describe(definition).Value)
		return err
	})
}

type configList struct {
	JSON  bool       `help:"Print a JSON array."`
	Scope scopeFlags `embed:""`
}

func (c configList) Run() error {
	return c.Scope.read(func(values *config.Values) error {
		if c.JSON {
			return printJSON(values.DescribeAll())
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, definition := range config.Definitions {
			rows := []config.LayerValue{values.Effective(definition)}
			if rows[0].Value = values.Describe(definition).Value; definition.Kind == config.KindList && rows[0].Value != definition.Default {
				rows = values.Items(definition)
				for i := range rows {
					rows[i].Value = definition.Masked(rows[i].Value)
				}
			}
			for _, row := range rows {
				fmt.Fprintf(table, "%s\t%s\t%s\n", definition.Key, cmp.Or(row.Source, string(row.Layer)), row.Value)
			}
		}
		return table.Flush()
	})
}

type configSet struct {
	Key   string     `arg:""`
	Value string     `arg:"" help:"The value; - reads it from the standard input, which keeps a key out of the shell's history."`
	In    layerFlag  `embed:""`
	Scope scopeFlags `embed:""`
}

func (c configSet) Run() error {
	definition, err := config.Lookup(c.Key)
	if err != nil {
		return usage(err)
	}
	value, err := argumentOrStdin(c.Value)
	if err != nil {
		return err
	}
	if _, err := definition.Check(value); err != nil {
		return usage(err)
	}
	return c.Scope.with(func(settings *config.Config, scope config.Scope) error {
		if err := settings.Set(scope, c.In.Layer, c.Key, value); err != nil {
			return err
		}
		values, err := settings.Resolve(scope)
		if err != nil {
			return err
		}
		setting := values.Describe(definition)
		if slices.ContainsFunc(setting.Values, func(v config.LayerValue) bool { return v.Layer == c.In.Layer && v.Source == "" && v.Unused }) {
			fmt.Fprintln(os.Stderr, "transom: Saved, but it does not apply here: a higher layer picks another profile, address or model.")
		} else if definition.Kind != config.KindList && setting.Layer != c.In.Layer && setting.Layer != config.LayerDefault {
			fmt.Fprintf(os.Stderr, "transom: Saved, but the %s layer overrides it here.\n", setting.Layer)
		}
		return nil
	})
}

type configUnset struct {
	Key   string     `arg:""`
	In    layerFlag  `embed:""`
	Scope scopeFlags `embed:""`
}

func (c configUnset) Run() error {
	if _, err := config.Lookup(c.Key); err != nil {
		return usage(err)
	}
	return c.Scope.with(func(settings *config.Config, scope config.Scope) error {
		return settings.Unset(scope, c.In.Layer, c.Key)
	})
}

// listChange names entries of a list in a layer.
type listChange struct {
	Key   string     `arg:""`
	Items []string   `arg:"" name:"item" sep:"none" help:"A rule, a folder or a header. Quote each one."`
	In    layerFlag  `embed:""`
	Scope scopeFlags `embed:""`
}

type (
	configAdd    listChange
	configRemove listChange
)

func (c configAdd) Run() error { return listChange(c).apply(c.Items, (*config.Config).Add) }

func (c configRemove) Run() error { return listChange(c).apply(nil, (*config.Config).Remove) }

func (c listChange) apply(added []string, change func(*config.Config, config.Scope, config.Layer, *config.Definition, []string) error) error {
	definition, err := config.Lookup(c.Key)
	if err == nil {
		err = definition.CheckItems(added)
	}
	if err != nil {
		return usage(err)
	}
	return c.Scope.with(func(settings *config.Config, scope config.Scope) error {
		return change(settings, scope, c.In.Layer, definition, c.Items)
	})
}
