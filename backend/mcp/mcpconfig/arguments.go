package mcpconfig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// ClientSecretVariable is where --client-secret finds the secret.
const ClientSecretVariable = "MCP_CLIENT_SECRET"

var variableWord = lazily(`^[A-Za-z_]\w*=`)

// Take reads the arguments of `mcp add`, which are Claude Code's. Other holds more options that have a value.
func (d *Draft) Take(arguments []string, other map[string]*string) error {
	scope := string(d.Scope)
	single := map[string]*string{"-t": &d.Transport, "--transport": &d.Transport, "-s": &scope, "--scope": &scope, "--client-id": &d.ClientID, "--callback-port": &d.CallbackPort}
	repeated := map[string]*[]string{"-e": &d.Env, "--env": &d.Env, "-H": &d.Headers, "--header": &d.Headers}
	var words []string
	var open *[]string // the list that the last option added to, which takes more values
	for len(arguments) > 0 {
		word := arguments[0]
		option, value, joined := strings.Cut(word, "=")
		target, list := cmp.Or(single[option], other[option]), repeated[option]
		switch arguments = arguments[1:]; {
		case word == "--":
			words, arguments = append(words, arguments...), nil
		case word == "--client-secret":
			d.ClientSecret = "${" + ClientSecretVariable + "}"
		case target == nil && list == nil && strings.HasPrefix(word, "-") && word != "-":
			return fmt.Errorf("There is no option %s. If it is the server's, put -- before the command.", option)
		case target == nil && list == nil:
			if open == &d.Env && variableWord().MatchString(word) || open == &d.Headers && strings.Contains(word, ": ") {
				*open = append(*open, word)
				continue
			}
			words = append(words, word)
		case !joined && len(arguments) == 0:
			return fmt.Errorf("%s needs a value.", option)
		default:
			if !joined {
				value, arguments = arguments[0], arguments[1:]
			}
			if list == nil {
				*target = value
			} else {
				*list = append(*list, value)
			}
		}
		open = list
	}
	if d.Scope = Scope(scope); len(words) < 2 {
		return errors.New("Give a name, and then an address, or -- and a command.")
	}
	d.Name, d.Words = words[0], words[1:]
	return nil
}

// TakeText reads what the user pasted: JSON, an address, a command line, or a whole `claude mcp add` line.
func (d *Draft) TakeText(pasted string) error {
	pasted = strings.TrimSpace(framing().ReplaceAllString(pasted, ""))
	if strings.HasPrefix(pasted, "{") || strings.HasPrefix(pasted, "//") || jsonMember().MatchString(pasted) {
		d.JSON = pasted
		return nil
	}
	words, err := split(pasted)
	if err != nil {
		return err
	}
	if len(words) > 3 && slices.Contains([]string{"claude", "transom", "codex", "gemini"}, words[0]) && words[1] == "mcp" && strings.HasPrefix(words[2], "add") {
		name, scope := d.Name, d.Scope // what the form says counts
		if err = d.Take(words[3:], nil); err == nil && words[2] == "add-json" {
			d.JSON = d.Words[0]
		}
		if d.Scope = scope; strings.TrimSpace(name) != "" {
			d.Name = name
		}
		return err
	}
	for len(words) > 0 && variableWord().MatchString(words[0]) {
		d.Env, words = append(d.Env, words[0]), words[1:]
	}
	d.Words = words
	return nil
}

var (
	jsonMember = lazily(`^"[^"]*"\s*:`)
	// framing is what comes along from a README: a code fence, or a prompt.
	framing = lazily("^[\\s\ufeff]*(```.*\n)?(\\$ )?|\n```\\s*$")
)

// split parts a line at spaces outside quotes. No shell runs it, so variables stay, as do the backslashes of a Windows path.
func split(line string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	started, escaped := false, false
	line = strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(line) + " "
	for i, r := range line {
		switch {
		case escaped:
			escaped = false
			word.WriteRune(r)
		case r == '\\' && quote != '\'' && (line[i+1] == '"' || quote == 0 && line[i+1] == ' ' && i+2 < len(line)):
			escaped, started = true, true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, started = r, true
		case quote != 0 || !unicode.IsSpace(r):
			started = true
			word.WriteRune(r)
		case started:
			words, started = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("A %c is not closed. Close it, or remove it.", quote)
	}
	return words, nil
}
