package mcpconfig

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"transom/backend/secret"
)

const masked = "••••"

var (
	secretName = lazily(`(?i)(key|token|secret|pass(word|wd|phrase)?|pwd.|cookie|signature|credentials?|jwt|auth(orization)?|bearer|(^|[_-])(pat|sig))$|secret|token_|headers$`)
	// location is what a name such as GOOGLE_APPLICATION_CREDENTIALS or TOKEN_URL holds in place of a secret.
	location   = lazily(`^(~|\.{1,2}|[A-Za-z]:)[/\\]|^/[^+=]*$|^\w+://`)
	assignment = lazily(`(?s)^-*([\w.-]+)\s*[=:]\s*(.+)$`)
	password   = lazily(`://[^/:@\s]*:([^/\s]+)@|^https?://([^/:@\s]{16,})@`)
	parameter  = lazily(`[?&;]([\w.-]+)=([^&#;\s]+)`)
	// pathToken is a part of an address by which some hosts know their user.
	pathToken = lazily(`^[\w=-]{32,}$`)
	jsonPair  = lazily(`"([\w.-]+)"\s*:\s*"([^"]+)"`)
)

// secretsIn finds the secrets in a value, by the name that it has and by the names within it.
func secretsIn(name, value string) (found []string) {
	for _, pair := range slices.Concat(jsonPair().FindAllStringSubmatch(value, -1), parameter().FindAllStringSubmatch(value, -1)) {
		if secretName().MatchString(pair[1]) {
			found = append(found, pair[2])
		}
	}
	if parts := password().FindStringSubmatch(value); parts != nil {
		found = append(found, parts[1]+parts[2])
	}
	switch {
	case strings.HasPrefix(value, "http") && location().MatchString(value):
		path, _, _ := strings.Cut(value, "?")
		for part := range strings.SplitSeq(path, "/") {
			if pathToken().MatchString(part) && strings.ContainsFunc(part, unicode.IsDigit) {
				found = append(found, part)
			}
		}
	case location().MatchString(value) || strings.HasPrefix(value, "{"):
	case secretName().MatchString(name) || strings.HasPrefix(value, "Bearer "):
		found = append(found, strings.TrimPrefix(value, "Bearer "))
	default:
		if parts := assignment().FindStringSubmatch(value); parts != nil && strings.Count(value, "=")+strings.Count(value, ":") < 16 {
			found = append(found, secretsIn(parts[1], parts[2])...)
		}
	}
	return slices.DeleteFunc(found, func(text string) bool {
		return strings.TrimSpace(text) == "" || reference().FindString(text) == text && !strings.Contains(text, ":-")
	})
}

// learn leaves out a value such as password123 or credentials.json: hiding it would censor ordinary code, and break its edits.
func learn(secrets []string) {
	for word := range strings.FieldsSeq(strings.Join(secrets, " ")) {
		if !looksRandom(word) {
			continue
		}
		secret.LearnToken(word)
		if plain, err := url.PathUnescape(word); err == nil && plain != word {
			secret.LearnToken(plain)
		}
	}
}

// looksRandom takes a long run of letters and digits, or more turns between them, or to a capital, than words have.
func looksRandom(word string) bool {
	const longRun, manyTurns = 20, 4
	turns := 0
	for _, run := range strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		for i := 1; i < len(run); i++ {
			if before, r := rune(run[i-1]), rune(run[i]); unicode.IsDigit(before) != unicode.IsDigit(r) || unicode.IsLower(before) && unicode.IsUpper(r) {
				turns++
			}
		}
		if turns >= manyTurns || len(run) >= longRun {
			return true
		}
	}
	return false
}

// flagBefore is the name that an argument has from the one before it, as in --token VALUE.
func flagBefore(words []string, i int) string {
	if i == 0 || !strings.HasPrefix(words[i-1], "-") || strings.HasPrefix(words[i], "-") || strings.Contains(words[i-1], "=") {
		return ""
	}
	return words[i-1]
}

// secrets returns those that are spelt out.
func (c Connection) secrets() []string {
	found := slices.Concat(secretsIn("", c.URL), secretsIn("secret", c.OAuth.ClientSecret))
	for i, argument := range c.Args {
		found = append(found, secretsIn(flagBefore(c.Args, i), argument)...)
	}
	for _, variable := range c.Env {
		name, value, _ := strings.Cut(variable, "=")
		found = append(found, secretsIn(name, value)...)
	}
	for name, value := range c.Headers {
		found = append(found, secretsIn(name, value)...)
	}
	return slices.DeleteFunc(found, func(text string) bool { return strings.Contains(text, "${") })
}

// HoldsSecret reports whether what looks like a token is spelt out in it.
func (c Connection) HoldsSecret() bool { return len(c.secrets()) > 0 }

func mask(name, value string) string {
	for _, text := range secretsIn(name, value) {
		if at := strings.LastIndex(value, text); at >= 0 {
			value = value[:at] + masked + value[at+len(text):]
		}
	}
	return value
}

// quoted keeps a word in one piece, and lets no control character hide a part of it.
func quoted(word string) string {
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }) {
		return strconv.Quote(word)
	}
	return word
}

func (c Connection) words() []string {
	if c.Transport != Stdio {
		return []string{c.URL}
	}
	return append([]string{c.Command}, c.Args...)
}

func (c Connection) target() string {
	words := c.words()
	if words[0] == "" {
		return ""
	}
	shown := make([]string, len(words))
	for i, word := range words {
		shown[i] = quoted(mask(flagBefore(words, i), word))
	}
	return strings.Join(shown, " ")
}
