package wire

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"transom/backend/event"
)

// A shorter value is a placeholder or a switch, and hiding it would garble ordinary words.
const (
	minKeyLength    = 4
	minHeaderLength = 6
)

// framingHeaders belong to the connection.
var framingHeaders = []string{"Host", "Content-Length", "Content-Type", "Transfer-Encoding", "Connection", "Accept-Encoding", "Upgrade"}

func parseHeaders(given http.Header) (http.Header, error) {
	const remedy = "Correct llm.headers."
	headers := http.Header{}
	for name, values := range given {
		// An illegal name is not quoted, since it may be a value in the wrong place.
		if name = http.CanonicalHeaderKey(TrimPasted(name)); name == "" || strings.ContainsFunc(name, isNotInToken) {
			return nil, Fatal(event.ProblemSetup, "A header's name is empty, or holds a space, a colon or another character that no name has.", remedy)
		}
		if slices.Contains(framingHeaders, name) {
			return nil, Fatal(event.ProblemSetup, "The header "+name+" belongs to the connection, and can't be set.", remedy)
		}
		for _, value := range values {
			if value = strings.TrimSpace(value); strings.ContainsFunc(value, unicode.IsControl) {
				return nil, Fatal(event.ProblemSetup, "The header "+name+" holds a line break or another control character.", remedy)
			}
			headers.Add(name, value)
		}
	}
	return headers, nil
}

func isNotInToken(r rune) bool {
	return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
}

// secrets are what a server may echo and an error must not show.
type secrets []struct{ text, standIn string }

func secretsOf(key string, headers http.Header, proxy Proxy) (s secrets) {
	add := func(text, standIn string, least int) {
		if len(text) >= least {
			s = append(s, secrets{{text, standIn}, {url.QueryEscape(text), standIn}}...)
		}
	}
	add(key, "[key]", minKeyLength)
	for _, values := range headers {
		for _, value := range values {
			add(value, "[header]", minHeaderLength)
			if scheme, token, _ := strings.Cut(value, " "); strings.EqualFold(scheme, "Bearer") || strings.EqualFold(scheme, "Basic") {
				add(token, "[header]", minKeyLength)
			}
		}
	}
	if proxy.Address != nil {
		password, _ := proxy.Address.User.Password()
		add(password, "[password]", minKeyLength)
	}
	// One secret may begin with another.
	slices.SortStableFunc(s, func(a, b struct{ text, standIn string }) int { return cmp.Compare(len(b.text), len(a.text)) })
	return s
}

func (s secrets) hide(text string) string {
	var pairs []string
	for _, secret := range s {
		pairs = append(pairs, secret.text, secret.standIn)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
