// Package secret keeps API keys, and texts that the user redacts, out of what Transom stores, shows and starts.
package secret

import (
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"transom/backend/event"
)

// What stands in place of a configured key, and of a text that the user redacted.
// Neither needs escaping in JSON, nor is likely to be in anybody's source code.
const (
	HiddenKey = "[REDACTED:api-key]"
	Redacted  = "[REDACTED:by-user]"
)

// MinLength is the fewest characters of a secret. Anything shorter is also in ordinary text.
const MinLength = 8

// keyFragment is longer than the beginnings that all keys of a provider share, such as "sk-or-v1-".
const keyFragment = 10

// keyVariables are the environment variables in which keys are given.
var keyVariables = []string{"TRANSOM_API_KEY", "OPENROUTER_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "DEEPSEEK_API_KEY"}

// fillers are the words of what people give to a server that wants no key.
var fillers = strings.Fields(`sk api key apikey token no not none null empty needed required necessary used unused set
	lm studio lmstudio ollama llama cpp vllm litellm openai local localhost test testing dummy fake mock example
	placeholder your my here goes change changeme me any anything a is ignored abc abc123`)

// The keys belong to the process, as its environment does: a key that one project uses is no less secret in another.
var (
	learning sync.Mutex
	// modelKeys are those of the known keys that are not mere tokens.
	known, modelKeys atomic.Pointer[Matcher]
)

// Learn makes a key known for the rest of the process, unless it is a dummy such as "ollama".
func Learn(key string) { learn(key, &known, &modelKeys) }

// LearnToken is Learn for a secret that belongs to another service than the model's.
func LearnToken(token string) { learn(token, &known) }

// IsModelKey reports whether a variable is one in which the model's keys are given, or holds such a key.
func IsModelKey(name, value string) bool {
	keys := modelKeys.Load()
	return slices.Contains(keyVariables, strings.ToUpper(name)) || keys != nil && len(keys.find(value, maxEscapes)) > 0
}

func learn(key string, matchers ...*atomic.Pointer[Matcher]) {
	fields := strings.Fields(key) // it may come with "Bearer" and quotes
	if len(fields) == 0 {
		return
	}
	key = strings.TrimFunc(fields[len(fields)-1], func(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Quotation_Mark) })
	if isDummy(key) {
		return
	}
	learning.Lock()
	defer learning.Unlock()
	for _, matcher := range matchers {
		var forms []string
		if keys := matcher.Load(); keys != nil {
			forms = keys.forms
		}
		if !slices.Contains(forms, key) {
			matcher.Store(&Matcher{forms: slices.Concat(forms, formsOf(key)), placeholder: HiddenKey, fragment: keyFragment})
		}
	}
}

// LearnEnvironment learns the keys in the providers' variables.
func LearnEnvironment(getenv func(string) string) {
	for _, name := range keyVariables {
		Learn(getenv(name))
	}
}

func isDummy(key string) bool {
	const longestWord = 12
	if len(key) < MinLength || len(key) <= longestWord && !strings.ContainsFunc(key[1:], func(r rune) bool { return !unicode.IsLower(r) }) {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return !isFiller(word) })
}

// isFiller also takes "xxxx" and "1234".
func isFiller(word string) bool {
	counting := "01234567890"
	return slices.Contains(fillers, word) || strings.Trim(word, word[:1]) == "" || strings.Contains(counting, word)
}

// Scrub replaces each known key in text by HiddenKey.
func Scrub(text string) string {
	if keys := known.Load(); keys != nil {
		text, _ = keys.Text(text)
	}
	return text
}

// ScrubPayload is Scrub for all the text of an event.
func ScrubPayload(payload event.Payload) event.Payload {
	if keys := known.Load(); keys != nil {
		payload, _ = keys.Payload(payload)
	}
	return payload
}

// Environ is os.Environ for a program of the user's own, such as a terminal or git. It lacks only the model's keys.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return IsModelKey(name, value)
	})
}

// WithoutKeys removes the providers' key variables from environ, and any other that holds a known key.
func WithoutKeys(environ []string) []string {
	return slices.DeleteFunc(environ, func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return slices.Contains(keyVariables, strings.ToUpper(name)) || Scrub(value) != value
	})
}

// AddedPlaceholder returns a placeholder that after has more often than before, or "".
func AddedPlaceholder(before, after string) string {
	for _, placeholder := range []string{HiddenKey, Redacted} {
		if strings.Count(after, placeholder) > strings.Count(before, placeholder) {
			return placeholder
		}
	}
	return ""
}
