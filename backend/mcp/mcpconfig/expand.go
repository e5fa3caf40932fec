package mcpconfig

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"transom/backend/located"
	"transom/backend/secret"
)

const maxEnvFileBytes = 64 << 10

var (
	// A default may itself be a variable.
	reference    = lazily(`\$\{((?:env:|input:)[\w.-]+|[A-Za-z_]\w*|/)(:-(?:\$\{[^{}]*\}|[^}])*)?\}`)
	envFileEntry = lazily(`^(?:export\s+)?([\w.-]+)\s*=\s*(?:"(.*)"|'(.*)'|(.*?))(?:\s+#.*)?$`)
)

// lazily spares the start of a process that has no servers.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func (r *reader) expand(value located.Value) string {
	if r.asWritten {
		return value.Text
	}
	return reference().ReplaceAllStringFunc(value.Text, func(whole string) string {
		parts := reference().FindStringSubmatch(whole)
		name, fallback := strings.TrimPrefix(parts[1], "env:"), parts[2]
		content := cmp.Or(r.places.predefined(parts[1]), r.variable(value, name))
		switch {
		case content != "":
		case fallback != "":
			value.Text = strings.TrimPrefix(fallback, ":-")
			return r.expand(value)
		case value.Name == "" && r.entry.Get("env").Get(name).Name == name:
			return whole // an argument that the program fills in itself, as mcp-remote does
		case strings.HasPrefix(name, "input:"):
			r.fail(value, "Transom does not ask for %s. Put the value there, or set a variable and write ${NAME}.", whole)
		default:
			r.fail(value, "The variable %s is not set. Set it before you start Transom, or write ${%[1]s:-default}.", name)
		}
		return content
	})
}

// predefined has the variables of VS Code, Cursor and Claude Code.
func (p Places) predefined(name string) string {
	switch name {
	case "workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR":
		return p.Project
	case "workspaceFolderBasename":
		return filepath.Base(p.Project)
	case "userHome":
		return p.UserHome
	case "pathSeparator", "/":
		return string(filepath.Separator)
	}
	return ""
}

func (r *reader) variable(at located.Value, name string) string {
	content := r.places.Getenv(name)
	if r.scope == Project && content != "" && secret.IsModelKey(name, content) {
		r.fail(at, "A project's file may not read %s, which holds a model's key. Add the server for yourself, with `transom mcp add --scope user`.", name)
		return ""
	}
	learn(secretsIn(name, content))
	return content
}

func (r *reader) belowHome(path string) string {
	if rest, found := strings.CutPrefix(path, "~"); found && r.places.UserHome != "" && (rest == "" || rest[0] == '/') {
		return filepath.Join(r.places.UserHome, rest)
	}
	return path
}

// path starts from the project's root.
func (r *reader) path(value located.Value) string {
	path := r.belowHome(r.text(value))
	if r.asWritten || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.places.Project, path)
}

func (r *reader) envFile(value located.Value) (variables []string) {
	path := r.path(value)
	if r.asWritten || value.Text == "" {
		return nil
	}
	text, found, fault := located.ReadText(path, value.Text, maxEnvFileBytes)
	if fault != nil {
		r.fail(value, "Its envFile can't be used. %s", fault.Message)
	} else if !found {
		r.fail(value, "Its envFile is missing. Create it, or remove it from the entry.")
	}
	for line := range strings.Lines(text) {
		if parts := envFileEntry().FindStringSubmatch(strings.TrimSpace(line)); parts != nil {
			variables = append(variables, parts[1]+"="+strings.ReplaceAll(parts[2], `\n`, "\n")+parts[3]+parts[4])
		}
	}
	return variables
}
