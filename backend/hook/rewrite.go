package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
)

// rewritten maps a hook's updatedInput back. For Transom's own tools it takes only what the hook changed. It returns "" for no change.
func (c *Call) rewritten(seen view, updated map[string]any) (string, error) {
	arguments := c.arguments()
	foreign, known := c.dialect(arguments)
	if !known && seen.part == "" {
		arguments, seen.input = map[string]any{}, nil
	}
	for _, name := range slices.Sorted(maps.Keys(updated)) {
		value, ours := updated[name], cmp.Or(foreign.arguments[name], name)
		if seen.input != nil && (reflect.DeepEqual(value, seen.input[name]) || name == "description") {
			continue
		}
		if err := c.checkChange(seen, arguments, name, ours); err != nil {
			return "", err
		}
		switch {
		case c.Name == "file_patch" && name == "edits":
			value = ownEdits(value, seen.input["edits"])
			maps.DeleteFunc(arguments, func(name string, _ any) bool { return name != "path" })
		case seen.name == "Bash" && name == "timeout":
			milliseconds, _ := decoded[json.Number](value).Float64()
			value = milliseconds / 1000
		}
		delete(arguments, name) // a tool may take both names
		arguments[ours] = value
	}
	if reflect.DeepEqual(arguments, c.arguments()) {
		return "", nil
	}
	return encode(arguments)
}

// checkChange refuses a change that can't be mapped back.
func (c *Call) checkChange(seen view, arguments map[string]any, name, ours string) error {
	switch {
	case seen.part != "" && name != "input" && name != "patch":
		return errors.New(`Of an apply_patch it can change only "input", the whole patch.`)
	case c.standsForCommand() && name == "command":
		return errors.New("It changed the command, which this tool can't take. Run the command with shell.")
	case c.Name == "file_patch" && (ours == "search" || ours == "replace") && arguments["edits"] != nil:
		return errors.New(`This call has several edits, so it must change "edits".`)
	}
	return nil
}

func ownEdits(updated, seen any) (edits []any) {
	shown := decoded[[]any](seen)
	for i, item := range decoded[[]any](updated) {
		edit, before := decoded[map[string]any](item), map[string]any{}
		if i < len(shown) {
			before = decoded[map[string]any](shown[i])
		}
		own := map[string]any{"start_line": edit["start_line"]}
		for theirs, ours := range map[string]string{"old_string": "search", "new_string": "replace", "replace_all": "all"} {
			if own[ours] = edit[theirs]; edit[ours] != nil && (edit[theirs] == nil || reflect.DeepEqual(edit[theirs], before[theirs])) {
				own[ours] = edit[ours]
			}
		}
		edits = append(edits, own)
	}
	return edits
}
