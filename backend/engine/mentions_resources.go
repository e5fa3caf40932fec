package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/mcp"
	"transom/backend/mention"
	"transom/backend/permission"
	"transom/backend/picture"
	"transom/backend/textfile"
)

const (
	// How long a message waits for its resources, and how long a price or a preview does.
	sendingPatience = 2 * time.Minute
	pricingPatience = 2 * time.Second
)

var errNoAnswerYet = errors.New("the server has not answered in time")

// attachment is a mention with the images that come with it.
type attachment struct {
	event.Mention
	pictures []picture.Picture
}

// serverCalled returns a configured server's name as its entry has it, or "".
func (e *Engine) serverCalled(name string) string {
	names := e.servers.names()
	if at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 && !slices.Contains(names, name) {
		return names[at]
	}
	return e.servers.owner(mcp.RuleFor(name) + "__read_resource")
}

// judgeResources holds a mention to the rules for the tool by which the agent would read it.
func (r mentionReader) judgeResources(server string) permission.Verdict {
	return r.gate.Judge(r.policy(r.values), event.Intent{Effect: event.EffectCall, Server: server, Tool: mcp.RuleFor(server) + "__read_resource", Harmless: true})
}

func (r mentionReader) resource(ctx context.Context, ref mention.Ref) (read attachment, err error) {
	resource := mention.Resource{Ref: ref}
	read.Kind, read.Label = event.MentionResource, resource.Label()
	verdict := r.judgeResources(ref.Server)
	// The user's naming it answers the mode's question, and only a rule's is left.
	read.Guarded = verdict.Decision == permission.Confirm && verdict.Rule != ""
	switch {
	case verdict.Decision == permission.Deny:
		return read, fmt.Errorf("the rule %s forbids reading it", verdict.Rule)
	case read.Guarded && r.options.Unattended:
		return read, nil
	case slices.ContainsFunc(r.servers.resources(), func(known mcp.Resource) bool {
		return known.Template && known.Server == ref.Server && known.URI == ref.URI
	}):
		return read, errors.New("the parts in braces must be filled in")
	}
	r.StartServers()
	contents, err := r.servers.read(ctx, ref.Server, ref.URI)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && err != nil {
		return read, errNoAnswerYet
	} else if err != nil {
		return read, errors.New(strings.TrimSuffix(textfile.Shorten(strings.Join(strings.Fields(err.Error()), " "), 500), "."))
	}
	for _, part := range contents {
		if part.Blob == nil {
			resource.AddText(part.URI, part.Text)
		} else if fitted, err := picture.ForModel(part.Blob); err == nil && len(read.pictures) < maxImages {
			read.pictures = append(read.pictures, fitted)
			resource.AddImage()
		} else {
			resource.AddBytes(part.URI, part.MediaType, part.Blob)
		}
	}
	guarded := read.Guarded
	read.Mention = resource.Mention(r.limit())
	read.Guarded = guarded
	return read, nil
}

func (a attachment) image(fitted picture.Picture) event.Image {
	return event.Image{MediaType: fitted.MediaType, Name: a.Label, Width: fitted.Width, Height: fitted.Height}
}

// ResourceOption is a resource that an @ could name, by Piece. A Template's has {parts} to fill in.
type ResourceOption struct {
	Piece    string `json:"piece"`
	Server   string `json:"server"`
	URI      string `json:"uri"`
	Name     string `json:"name"`
	Template bool   `json:"template"`
}

// Resources returns the best of those whose piece or name holds the query. It waits for no server.
func (e *Engine) Resources(id, query string, limit int) ([]ResourceOption, error) {
	options, all := []ResourceOption{}, e.servers.resources()
	if len(all) == 0 {
		return options, nil
	}
	reader, err := e.newMentionReader(id)
	if err != nil {
		return nil, err
	}
	query = strings.ToLower(query)
	server, rest, _ := strings.Cut(query, ":")
	var ranks [4][]mcp.Resource
	for _, each := range all {
		full, name := strings.ToLower(each.Server+":"+each.URI), strings.ToLower(each.Name)
		switch {
		case full == query:
			ranks[0] = append(ranks[0], each)
		case strings.HasPrefix(full, query) && !each.Template:
			ranks[1] = append(ranks[1], each)
		case strings.HasPrefix(full, query):
			ranks[2] = append(ranks[2], each)
		case strings.Contains(full+"\n"+name, query), strings.EqualFold(each.Server, server) && strings.Contains(full+"\n"+name, rest):
			ranks[3] = append(ranks[3], each)
		}
	}
	denied := map[string]bool{}
	for _, each := range slices.Concat(ranks[:]...) {
		if len(options) >= limit {
			return options, nil
		}
		if _, judged := denied[each.Server]; !judged {
			denied[each.Server] = reader.judgeResources(each.Server).Decision == permission.Deny
		}
		piece := mention.ResourcePiece(each.Server, each.URI)
		if piece != "" && !denied[each.Server] && !slices.ContainsFunc(options, func(o ResourceOption) bool { return o.Piece == piece }) {
			options = append(options, ResourceOption{piece, each.Server, each.URI, textfile.Shorten(cmp.Or(each.Name, each.URI), 200), each.Template})
		}
	}
	return options, nil
}
