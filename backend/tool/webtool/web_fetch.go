package webtool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/web"
	"transom/backend/web/address"
)

//go:embed web_fetch.md
var fetchDescription string

type fetchArgs struct {
	URL     string `json:"url"`
	Offset  int    `json:"offset,omitempty" jsonschema:"Where to go on, as the last result said"`
	View    string `json:"view,omitempty" jsonschema:"Of HTML: main (default; no menus), whole, or source"`
	Private bool   `json:"private,omitempty" jsonschema:"Ask the user to allow a host that turned out to be on their own network"`
}

// fetch is one call.
type fetch struct {
	*tools
	fetchArgs
	session tool.Session
	target  *url.URL
}

func (t *tools) prepareFetch(ctx context.Context, session tool.Session, args fetchArgs) (tool.Action, error) {
	target, err := address.Parse(args.URL)
	args.View = cmp.Or(strings.ToLower(args.View), "main")
	switch {
	case err != nil:
		return tool.Action{}, err
	case args.Offset < 0:
		return tool.Action{}, errors.New("the offset is negative; leave it out to read from the start")
	case !slices.Contains([]string{"main", "whole", "source"}, args.View):
		return tool.Action{}, errors.New("the view must be main, whole or source")
	}
	f := fetch{t, args, session, target}
	// Even a lookup tells a host's owner something, so it waits for approval where that is needed.
	f.Private = f.Private || address.LooksPrivate(target.Hostname()) ||
		f.judge(target, false).Decision == permission.Allow && t.Network.IsPrivate(ctx, target.Hostname())
	return tool.Action{Intent: intentFor(target, f.Private), Run: f.run}, nil
}

func intentFor(target *url.URL, private bool) event.Intent {
	return event.Intent{Effect: event.EffectFetch, Tool: "web_fetch", Summary: "Fetch " + short(target), Address: target.String(), Private: private}
}

func short(target *url.URL) string {
	return textfile.Shorten(target.Host+strings.TrimSuffix(target.EscapedPath(), "/"), 100)
}

func (f fetch) judge(target *url.URL, private bool) permission.Verdict {
	return f.Gate.Judge(f.session.Policy(), intentFor(target, private))
}

// permit puts what the call is redirected to through the gate. On the same site, its approval answers the same question again.
func (f fetch) permit(next *url.URL) (mayBePrivate bool, err error) {
	sameHost := next.Hostname() == f.target.Hostname()
	samePort := address.Port(next) == address.Port(f.target) || address.Port(f.target) == "80" && address.Port(next) == "443"
	if sameHost && address.Port(next) == address.Port(f.target) {
		return f.Private, nil
	}
	sameSite := samePort && strings.TrimPrefix(next.Hostname(), "www.") == strings.TrimPrefix(f.target.Hostname(), "www.")
	switch judged := f.judge(next, false); {
	case judged.Decision == permission.Deny:
		return false, fmt.Errorf("it redirects to %s. %s", next, judged.Reason)
	case judged.Decision == permission.Confirm && (!sameSite || judged.By == event.ByRule && judged.Ruling != f.judge(f.target, false).Ruling):
		return false, fmt.Errorf("it redirects to %s, which needs the user's approval. To ask for it, call web_fetch with that url", next)
	}
	return sameHost && samePort && f.Private || f.judge(next, true).Decision == permission.Allow, nil
}

func (f fetch) run(ctx context.Context) (tool.Result, error) {
	key := recentKey{f.session.ID(), f.target.String(), f.View}
	found := f.recent.get(key)
	if f.Offset > 0 && found != nil && f.stillPermits(found) {
		return found.part(f.fetchArgs, f.session.Limits().ResultBytes)
	}
	page, err := f.Network.Fetch(ctx, f.target, f.permit)
	if private, refused := errors.AsType[*web.PrivateError](err); refused {
		return tool.Result{}, fmt.Errorf(`%s is on the user's own machine or network, so nothing was sent there. To ask for their approval, call web_fetch with that url and "private": true`, private.Address)
	}
	if err == nil {
		found, err = f.read(ctx, page)
	}
	if err != nil {
		return tool.Result{}, fmt.Errorf("%s can't be fetched: %w", short(f.target), err)
	}
	found.text = secret.Scrub(found.text) // a key that was cut in two would no longer be found
	f.recent.put(key, found)
	result, err := found.part(f.fetchArgs, f.session.Limits().ResultBytes)
	if f.Offset > 0 {
		result.Content = "[Fetched anew. If the page has changed, this may not join the part before.]\n" + result.Content
	}
	return result, err
}

// stillPermits holds a kept document to today's rules.
func (f fetch) stillPermits(d *document) bool {
	mayBePrivate, err := f.permit(d.address)
	return err == nil && (mayBePrivate || !d.private)
}
