package mcpconfig

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"transom/backend/located"
	"transom/backend/textfile"
)

const (
	maxNameLength = 64
	maxEntryBytes = 32 << 10
	maxHintBytes  = 500
	// maxSeconds tells the programs that give a timeout in seconds from those that give milliseconds.
	maxSeconds = 3600
	maxTimeout = 24 * time.Hour
)

var headerName = lazily("^[\\w!#$%&'*+.^`|~-]+$")

// reader reads one entry, and keeps its first fault.
type reader struct {
	places Places
	scope  Scope
	entry  located.Value
	// asWritten leaves the variables in place.
	asWritten bool
	fault     *located.Fault
}

func (r *reader) fail(at located.Value, format string, arguments ...any) {
	if r.fault == nil {
		r.fault = at.Fault("%s: %s", shownName(r.entry.Name), fmt.Sprintf(format, arguments...))
	}
}

func isName(name string) bool {
	return strings.TrimSpace(name) != "" && utf8.RuneCountInString(name) <= maxNameLength && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
}

func shownName(name string) string {
	if isName(name) {
		return name
	}
	return strconv.Quote(textfile.Shorten(name, maxNameLength))
}

// asWritten reads all of an entry that does not depend on the environment.
func asWritten(entry located.Value) Server {
	r := reader{entry: entry, asWritten: true}
	if !isName(entry.Name) {
		r.fail(entry, "Give it a name of 1 to %d visible characters.", maxNameLength)
	}
	if len(encode(entry)) > maxEntryBytes {
		r.fail(entry, "Its entry is over %d KB. Put what is long in a file of its own.", maxEntryBytes>>10)
		r.entry.Items = nil
	}
	enabled := entry.Get("enabled")
	server := Server{
		Connection: r.connection(), Name: shownName(entry.Name), File: entry.File, Line: entry.Line, Timeout: r.timeout(),
		Hint:     textfile.Cut(strings.Join(strings.Fields(cmp.Or(entry.Get("searchHint").Text, entry.Get("description").Text)), " "), maxHintBytes),
		Disabled: entry.Get("disabled").IsTrue() || enabled.IsScalar() && !enabled.IsTrue(),
	}
	server.Target, server.Fault = server.target(), r.fault
	return server
}

// read neither fills in variables nor learns secrets for a folder that is not trusted.
func (p Places) read(entry located.Value, scope Scope, untrusted bool) Server {
	server := asWritten(entry)
	server.Scope, server.Untrusted = scope, untrusted
	if !untrusted {
		learn(server.secrets())
	}
	if server.Runs() {
		r := reader{places: p, scope: scope, entry: entry}
		server.Connection = r.connection()
		server.Fault = r.fault
		learn(server.secrets())
	}
	if !server.Runs() {
		server.Connection = Connection{Transport: server.Transport}
	}
	return server
}

func (r *reader) connection() (c Connection) {
	command, address, kind := r.entry.Get("command"), r.entry.Get("url", "serverUrl", "httpUrl"), r.entry.Get("type", "transport", "transportType")
	switch strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(strings.TrimSpace(cmp.Or(kind.Text, kind.Get("type").Text)))) {
	case "stdio", "local":
		c.Transport = Stdio
	case "http", "streamablehttp", "streamable":
		c.Transport = HTTP
	case "sse":
		c.Transport = SSE
	case "", "remote":
		if c.Transport = Stdio; command.Text == "" && command.Items == nil && address.Kind != located.Absent {
			c.Transport, c.Guessed = HTTP, true
		}
	default:
		r.fail(kind, "Set its %s to stdio, http or sse.", kind.Name)
		return c
	}
	if c.Transport == Stdio {
		r.program(&c, command)
	} else {
		r.remote(&c, address)
	}
	return c
}

func (r *reader) program(c *Connection, command located.Value) {
	words := r.commandLine(command)
	c.Command, c.Args = r.belowHome(strings.TrimSpace(words[0])), words[1:]
	if c.Command == "" {
		r.fail(command, `Give it a command or a url, as in {"command": "npx", "args": ["-y", "PACKAGE"]}.`)
	}
	c.Dir, c.Env = r.path(r.entry.Get("cwd")), r.envFile(r.entry.Get("envFile"))
	for _, variable := range r.members(r.entry.Get("env", "environment")) {
		if variable.Name == "" || strings.ContainsAny(variable.Name, "=\x00") {
			r.fail(variable, `Write each variable of its env as "NAME": "value".`)
		}
		c.Env = append(c.Env, variable.Name+"="+r.text(variable))
	}
}

func (r *reader) remote(c *Connection, address located.Value) {
	c.URL = strings.TrimSpace(r.text(address))
	if parsed, err := url.Parse(c.URL); err == nil && parsed.Hostname() != "" && (parsed.Scheme == "http" || parsed.Scheme == "https") {
		if c.Guessed && strings.HasSuffix(strings.TrimRight(parsed.Path, "/"), "/sse") {
			c.Transport = SSE
		}
	} else if !r.asWritten || !strings.Contains(c.URL, "${") {
		r.fail(address, "Give it a url that begins with https:// or http://.")
	}
	c.Headers = map[string]string{}
	for _, header := range r.members(r.entry.Get("headers")) {
		value := strings.TrimSpace(r.text(header))
		if !headerName().MatchString(header.Name) || strings.ContainsFunc(value, unicode.IsControl) {
			r.fail(header, `Write each header on one line, as in {"Authorization": "Bearer ${TOKEN}"}.`)
		}
		if value != "" {
			c.Headers[http.CanonicalHeaderKey(header.Name)] = value
		}
	}
	c.OAuth = r.oauth(r.entry.Get("oauth", "auth"))
}

func (r *reader) oauth(settings located.Value) OAuth {
	oauth := OAuth{ClientID: r.text(settings.Get("clientId")), ClientSecret: r.text(settings.Get("clientSecret"))}
	if scopes := settings.Get("scopes", "scope"); scopes.Kind == located.List {
		oauth.Scopes = r.list(scopes)
	} else if scopes.Text != "" {
		oauth.Scopes = strings.Fields(r.text(scopes))
	}
	if port := settings.Get("callbackPort"); port.Kind != located.Absent {
		number, err := strconv.ParseUint(port.Text, 10, 16)
		if oauth.CallbackPort = int(number); err != nil {
			r.fail(port, "Set its callbackPort to a number up to 65535.")
		}
	}
	return oauth
}

func (r *reader) timeout() time.Duration {
	value := r.entry.Get("timeout")
	text := strings.TrimSpace(value.Text)
	if value.Kind == located.Absent {
		return 0
	}
	if number, _ := strconv.ParseFloat(text, 64); number > maxSeconds {
		text += "ms"
	} else if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < 0 {
		r.fail(value, `Give its timeout in seconds, or with a unit, as in "90s".`)
		return 0
	}
	return min(timeout, maxTimeout)
}

func (r *reader) text(value located.Value) string {
	if value.Kind == located.List || value.Kind == located.Object || strings.Contains(value.Text, "\x00") {
		r.fail(value, "Make %s a plain text in quotes.", shownName(cmp.Or(value.Name, "each item")))
	}
	return r.expand(value)
}

func (r *reader) list(list located.Value) (texts []string) {
	if list.Kind != located.List && list.Kind != located.Absent {
		r.fail(list, `Make %s a list, as in ["-y", "PACKAGE"].`, list.Name)
	}
	for _, item := range list.Items {
		texts = append(texts, r.text(item))
	}
	return texts
}

func (r *reader) members(object located.Value) []located.Value {
	if object.Kind != located.Object && object.Kind != located.Absent {
		r.fail(object, `Make %s an object, as in {"NAME": "value"}.`, object.Name)
	}
	return slices.DeleteFunc(slices.Clone(object.Items), func(member located.Value) bool { return member.Kind == located.Absent })
}
