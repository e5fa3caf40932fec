package mcpconfig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/located"
)

// Draft is a server as the user gives it.
type Draft struct {
	Name  string
	Scope Scope
	// Words are a command and its arguments, or an address. JSON, if given, stands in their place.
	Words []string
	JSON  string
	// Env has NAME=value, and Headers has Name: value.
	Env, Headers                                    []string
	Transport, ClientID, ClientSecret, CallbackPort string
}

func text(name, content string) located.Value {
	return located.Value{Name: name, Kind: located.Text, Text: content}
}

func group(name string, kind located.Kind, items ...located.Value) located.Value {
	return located.Value{Name: name, Kind: kind, Items: items}
}

func isAddress(word string) bool {
	word = strings.ToLower(word)
	return strings.HasPrefix(word, "http://") || strings.HasPrefix(word, "https://")
}

// entries returns what to add to a file. JSON may name several servers.
func (d Draft) entries() (entries []located.Value, err error) {
	if entries, err = d.bare(); err != nil {
		return nil, err
	}
	env, envErr := pairs(d.Env, "=", "Write each variable as NAME=value.")
	headers, headersErr := pairs(d.Headers, ":", "Write each header as Name: value.")
	oauth := slices.DeleteFunc([]located.Value{text("clientId", d.ClientID), text("clientSecret", d.ClientSecret), text("callbackPort", d.CallbackPort)},
		func(setting located.Value) bool { return setting.Text == "" })
	if d.CallbackPort != "" && d.CallbackPort[0] != '0' && strings.Trim(d.CallbackPort, "0123456789") == "" {
		oauth[len(oauth)-1].Kind = located.Number
	}
	for i, entry := range entries {
		switch isProgram := asWritten(entry).Transport == Stdio; {
		case strings.TrimSpace(entry.Name) == "":
			return nil, errors.New("Give the server a name.")
		case isProgram && len(headers)+len(oauth) > 0:
			return nil, errors.New("Headers and sign-in are for a server with an address. Give a program its token as a variable.")
		case !isProgram && len(env) > 0:
			return nil, errors.New("Variables are for a server that is a program. Give a server with an address its token as a header.")
		}
		entries[i] = merged(merged(merged(entry, "env", env), "headers", headers), "oauth", oauth)
	}
	return entries, cmp.Or(envErr, headersErr)
}

func (d Draft) bare() ([]located.Value, error) {
	if d.JSON != "" {
		return pasted(strings.TrimSpace(d.Name), d.JSON)
	}
	if len(d.Words) == 0 {
		return nil, errors.New("Give the command that starts the server, or its address.")
	}
	entry := group(strings.TrimSpace(d.Name), located.Object)
	if d.Transport != "" {
		entry.Items = append(entry.Items, text("type", d.Transport))
	}
	switch isRemote := isAddress(d.Words[0]) || d.Transport != "" && d.Transport != string(Stdio); {
	case isRemote && len(d.Words) > 1:
		return nil, errors.New("Give the address alone, with nothing after it.")
	case isRemote:
		entry.Items = append(entry.Items, text("url", d.Words[0]))
	default:
		args := group("args", located.List)
		for _, word := range d.Words[1:] {
			args.Items = append(args.Items, text("", word))
		}
		entry.Items = append(entry.Items, text("command", d.Words[0]), args)
	}
	// Claude Code, which reads .mcp.json too, takes no address without a type.
	if transport := asWritten(entry).Transport; d.Transport == "" && transport != Stdio && d.Scope == Project {
		entry.Items = slices.Insert(entry.Items, 0, text("type", string(transport)))
	}
	return []located.Value{entry}, nil
}

// pasted takes a whole file, a part of one such as "NAME": {…}, or one entry.
func pasted(name, source string) ([]located.Value, error) {
	if len(source) > maxFileBytes {
		return nil, fmt.Errorf("The JSON is over %d KB. Give only the server's entry.", maxFileBytes>>10)
	}
	if source = strings.TrimSpace(source); strings.HasPrefix(source, `"`) {
		source = "{" + source + "\n}"
	}
	root, fault := located.ParseJSON("", source)
	if fault != nil {
		return nil, fmt.Errorf("Line %d: %s", fault.Line, fault.Message)
	}
	if command := root.Get("command"); command.Kind == located.List || command.IsScalar() || root.Get("url", "serverUrl", "httpUrl", "type").IsScalar() {
		root.Name = cmp.Or(name, root.Get("name").Text)
		return []located.Value{root}, nil
	}
	if settings := root.Get("mcp"); len(listsOf(settings)) > 0 {
		root = settings
	}
	entries, faults := entriesOf(root)
	switch {
	case len(faults) > 0:
		return nil, errors.New(faults[0].Message)
	case len(entries) == 0:
		return nil, errors.New(`The JSON has no server. Write one as {"command": "npx", "args": ["-y", "PACKAGE"]}.`)
	case len(entries) == 1:
		entries[0].Name = cmp.Or(name, entries[0].Name)
	}
	return entries, nil
}

func pairs(lines []string, separator, remedy string) (members []located.Value, err error) {
	for _, line := range lines {
		name, value, paired := strings.Cut(line, separator)
		if separator == ":" {
			value = strings.TrimSpace(value)
		}
		if name = strings.TrimSpace(name); paired && name != "" {
			members = append(members, text(name, value))
		} else if strings.TrimSpace(line) != "" {
			err = errors.New(remedy)
		}
	}
	return members, err
}

// merged returns the entry with members in its object of that name, where they replace those of the same name.
func merged(entry located.Value, name string, members []located.Value) located.Value {
	if len(members) == 0 {
		return entry
	}
	object := group(name, located.Object, entry.Get(name).Items...)
	for _, member := range members {
		object.Items = replacing(object.Items, member)
	}
	entry.Items = replacing(entry.Items, object)
	return entry
}

func replacing(members []located.Value, member located.Value) []located.Value {
	return append(slices.DeleteFunc(slices.Clone(members), func(other located.Value) bool { return other.Name == member.Name }), member)
}
