package roster

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"transom/backend/skill"
)

const (
	inherit  = "inherit"
	anyAgent = "*"
	tagMark  = "tag:"
)

// Route sends some work to a model. It is written as AGENT=MODEL, [AGENT:]GLOB=MODEL, [AGENT:]tag:TAG=MODEL or ALIAS=MODEL.
type Route struct {
	// Text is the route as it was written.
	Text            string
	Name, Glob, Tag string
	Model           string
}

func checkModel(model string) error {
	odd := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }
	switch {
	case strings.Contains(model, "://"):
		return errors.New("A model is not an address. Add a profile for the address with `transom profile add`, and write ID@PROFILE.")
	case model == "" || len(model) > maxModelBytes || strings.ContainsFunc(model, odd) || strings.HasSuffix(model, "@"):
		return errors.New("Give the model as its id, @PROFILE or ID@PROFILE, with no spaces.")
	}
	return nil
}

func split(text, advice string) (left string, route Route, err error) {
	at := strings.LastIndexByte(text, '=')
	if at < 0 || strings.TrimSpace(text[:at]) == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return "", route, errors.New(advice)
	}
	route = Route{Text: text, Model: strings.TrimSpace(text[at+1:])}
	return strings.TrimSpace(text[:at]), route, checkModel(route.Model)
}

// ParseRole reads AGENT=MODEL, where AGENT may be *.
func ParseRole(text string) (Route, error) {
	const advice = "Write AGENT=MODEL, as in explorer=small-model. * stands for every agent."
	name, route, err := split(text, advice)
	if route.Name = name; err == nil && name != anyAgent && !skill.IsName(name) {
		err = errors.New(advice)
	}
	return route, err
}

// ParseAlias reads ALIAS=MODEL.
func ParseAlias(text string) (Route, error) {
	const advice = "Write haiku=MODEL, sonnet=MODEL or opus=MODEL."
	name, route, err := split(text, advice)
	if route.Name = aliasOf(name); err == nil && !isAlias(name) {
		err = errors.New(advice)
	}
	return route, err
}

// ParseDomain reads [AGENT:]GLOB=MODEL or [AGENT:]tag:TAG=MODEL.
func ParseDomain(text string) (Route, error) {
	const advice = "Write GLOB=MODEL or tag:TAG=MODEL, as in frontend/**=some-model. AGENT: before it keeps it to one agent."
	domain, route, err := split(text, advice)
	if err != nil {
		return route, err
	}
	isTag := func() bool { return strings.HasPrefix(strings.ToLower(domain), tagMark) }
	if name, rest, found := strings.Cut(domain, ":"); found && !isTag() {
		route.Name, domain = strings.TrimSpace(name), strings.TrimSpace(rest)
		if route.Name != anyAgent && !skill.IsName(route.Name) {
			return route, errors.New(advice)
		}
	}
	if isTag() {
		route.Tag = strings.TrimSpace(domain[len(tagMark):])
	} else {
		route.Glob = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(domain, `\`, "/"), "./"), "/")
	}
	if route.Tag == "" && route.Glob == "" || !doublestar.ValidatePattern(route.Glob) || strings.Count(route.Glob, "{") > 4 {
		return route, errors.New(advice)
	}
	return route, nil
}

func aliasOf(model string) string { return strings.TrimSuffix(strings.ToLower(model), "[1m]") }

func isAlias(model string) bool {
	return slices.Contains([]string{"haiku", "sonnet", "opus"}, aliasOf(model))
}

// covers matches as .gitignore does: a glob with no slash at any depth, and a folder with all that is in it.
func (r Route) covers(file string) bool {
	glob, anchored := strings.CutPrefix(r.Glob, "/")
	if !anchored && !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	file = path.Clean(filepath.ToSlash(file))
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}
