package permission

import (
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"

	"transom/backend/event"
	"transom/backend/web/address"
)

const subjectFetch = "web_fetch"

// site is the argument of a web_fetch rule.
type site struct {
	// An empty port stands for any.
	host, port string
	// below stands for the host's subdomains, and private lets an allow rule open what is not on the internet.
	below, private bool
}

func parseSite(text string) (*site, error) {
	var s site
	text, s.private = strings.CutPrefix(strings.ToLower(text), "private:")
	text, s.below = strings.CutPrefix(strings.TrimPrefix(text, "domain:"), "*.")
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), ""
	}
	number, _ := strconv.ParseUint(port, 10, 16)
	if s.host, err = address.Host(host); err != nil || port != "" && number == 0 {
		return nil, errors.New("Name a host with no scheme or path, as in web_fetch(go.dev), web_fetch(*.go.dev) or web_fetch(localhost:3000).")
	}
	s.port = strings.TrimLeft(port, "0")
	example := s.host
	if s.below {
		example = "a." + s.host
	}
	s.private = s.private || address.LooksPrivate(example)
	return &s, nil
}

// covers is lenient for ask and deny rules, where a host stands for its subdomains too.
func (s *site) covers(target *url.URL, leniently bool) bool {
	same, under := target.Hostname() == s.host, strings.HasSuffix(target.Hostname(), "."+s.host)
	return (s.port == "" || s.port == address.Port(target)) && (same && (!s.below || leniently) || under && (s.below || leniently))
}

// judgeFetch asks even in read-only mode, since an address can carry the project's secrets out. A search has none of its own.
func (j *judge) judgeFetch(intent event.Intent) Verdict {
	blanket := first(j.allow, func(r rule) bool { return r.bare() && r.namesTool(j.tool) })
	reason, suggested := "This sends its words to a search service, so it needs approval.", j.tool
	if j.tool == subjectFetch {
		target, err := address.Parse(intent.Address)
		if err != nil {
			return verdict(Deny, event.ByMode, "The tool did not say what this call would do.")
		}
		if judged, found := j.siteRules(target, intent.Private); found {
			return judged
		}
		if intent.Private {
			name := net.JoinHostPort(target.Hostname(), address.Port(target))
			if !address.LooksPrivate(target.Hostname()) {
				name = "private:" + name
			}
			return question("This address is on your own machine or network, so it needs approval.", "web_fetch("+name+")")
		}
		reason, suggested = "This sends a request to a web site, so it needs approval.", "web_fetch("+target.Hostname()+")"
	}
	switch {
	case blanket != nil:
		return blanket.verdict(Allow, "this call")
	case j.mode == Auto || j.unasked:
		return verdict(Allow, event.ByMode, "Auto mode allows the public web.")
	}
	return question(reason, suggested)
}

func (j *judge) siteRules(target *url.URL, private bool) (Verdict, bool) {
	catches := func(r rule) bool { return r.site != nil && r.site.covers(target, true) }
	opens := func(r rule) bool {
		return r.site != nil && r.site.covers(target, false) && (r.site.private || !private)
	}
	if r := first(j.deny, catches); r != nil {
		return r.verdict(Deny, "this call"), true
	}
	if r := first(j.ask, catches); r != nil {
		return r.verdict(Confirm, "this call"), true
	}
	if r := first(j.allow, opens); r != nil {
		return r.verdict(Allow, "this call"), true
	}
	return Verdict{}, false
}
