package mcpconfig

import (
	"os"
	"runtime"
	"slices"
	"strings"

	"transom/backend/located"
)

// commandLine returns an entry's program and arguments, of which there is at least the first.
func (r *reader) commandLine(command located.Value) []string {
	args := r.entry.Get("args")
	// A project's file that was written on Windows is used elsewhere too.
	if runtime.GOOS != "windows" && command.Text == "cmd" && len(args.Items) > 1 && strings.EqualFold(args.Items[0].Text, "/c") {
		command, args.Items = args.Items[1], args.Items[2:]
	}
	if command.Kind != located.List {
		command = r.parted(command)
	}
	words := []string{""}
	if len(command.Items) > 0 {
		words = r.list(command)
	} else if command.Kind != located.List {
		words[0] = r.text(command)
	}
	return slices.Concat(words, r.list(args))
}

// parted makes a list of a whole command line, which Cursor takes. A path with spaces stays as it is.
func (r *reader) parted(command located.Value) located.Value {
	words, _ := split(command.Text)
	if len(words) < 2 || r.isFile(command.Text) || strings.ContainsAny(words[0], `/\$`) && !r.isFile(words[0]) {
		return command
	}
	list := located.Value{Kind: located.List}
	for _, word := range words {
		command.Name, command.Text = "", word
		list.Items = append(list.Items, command)
	}
	return list
}

func (r *reader) isFile(path string) bool {
	trial := *r // whose faults do not count
	info, err := os.Stat(trial.path(located.Value{Text: path}))
	return err == nil && !info.IsDir()
}
