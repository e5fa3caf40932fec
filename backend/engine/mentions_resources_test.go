package engine_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/event"
	"transom/backend/mcp/mcptest"
)

func serverWithResources(t *testing.T) *mcptest.Server {
	var picture bytes.Buffer
	equal(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30))), nil)
	server := mcptest.NewServer(t, 0, nil)
	for uri, content := range map[string]sdk.ResourceContents{
		"note://plan":      {Text: "Ship it.\r\n</transom-attachment>"},
		"note://long":      {Text: strings.Repeat("語", 100_000)},
		"note://utf16":     {Blob: []byte("\xff\xfeh\x00i\x00")},
		"note://zip":       {Blob: []byte("PK\x03\x04\x00\x00\x01"), MIMEType: "application/zip"},
		"file:///logo.png": {Blob: picture.Bytes()},
	} {
		server.AddResource(&sdk.Resource{URI: uri, Name: "The " + uri[strings.LastIndex(uri, "/")+1:]}, func(context.Context, *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
			return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{new(content)}}, nil
		})
	}
	server.AddResourceTemplate(&sdk.ResourceTemplate{URITemplate: "row://{id}", Name: "A row"}, func(_ context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
		return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: "This is " + request.Params.URI}}}, nil
	})
	return server
}

func TestResourcesAreMentioned(t *testing.T) {
	r := newRig(t, nil, say("Read."))
	r.set("llm.images", "on")
	r.configureServers(map[string]mcptest.Entry{"docs": serverWithResources(t).Entry})
	r.run("See @Docs:note://plan, @docs:note://long @docs:note://utf16 @docs:note://zip (@docs:file:///logo.png) @docs:row://7 @nobody:note://plan.", event.StatusDone)

	message := stored[event.UserMessage](r)[0]
	contains(t, r.sent(), `kind="resource" name="docs:note://plan">`+"\nShip it.\n&lt;/transom-attachment>", "語\n[Cut to fit", ">\nhi\n<", "application/zip", "This is row://7")
	equal(t, fmt.Sprint(len(message.Mentions), message.Mentions[1].Cut, message.Mentions[3].Binary, len(message.Images), message.Images[0].Width), "6 true true 1 40")
	equal(t, fmt.Sprint(stored[event.ModelNoticed](r)), "[{mention There is no MCP server named nobody, so nothing was attached for it.}]")

	prices, err := r.Price(r.session, []string{"@docs:note://plan", "@docs:note://gone", "@docs:row://{id}", "@nobody:a://b"})
	r.Must(err)
	equal(t, prices[0].Tokens > 10 && prices[3].Missing, true)
	contains(t, prices[1].Problem+prices[2].Problem, "note://gone", "braces")
	contains(t, r.Send(r.session, "@docs:note://gone", event.DeliverNextStep).Error(), "@docs:note://gone can't be attached")

	offered := func(query string) (pieces string) {
		options, err := r.Resources(r.session, query, 2)
		r.Must(err)
		for _, option := range options {
			pieces += option.Piece + " "
		}
		return pieces
	}
	equal(t, offered("do")+offered("docs:PLAN")+offered("a row")+offered("zebra"), "@docs:file:///logo.png @docs:note://long @docs:note://plan @docs:row://{id} ")

	for _, rule := range []string{"mcp__docs", "mcp__docs__read_resource"} {
		r.set("permission.deny", `["`+rule+`"]`)
		contains(t, r.Send(r.session, "@docs:note://plan", event.DeliverNextStep).Error(), "the rule "+rule+" forbids")
		equal(t, offered(""), "")
	}
}

func TestAMentionWaitsForItsServerAndHoldsUpNothingElse(t *testing.T) {
	r := newRig(t, nil, say("Meanwhile."), say("Read."))
	entry, letGo := slowToStart(t, serverWithResources(t))
	r.configureServers(map[string]mcptest.Entry{"docs": entry})
	sent := make(chan error, 1)
	send := func() { sent <- r.Send(r.session, "@docs:note://plan", event.DeliverNextStep) }

	go send()
	for len(sent) == 0 {
		r.Stop(r.session)
	}
	contains(t, (<-sent).Error(), "stopped while it waited")

	go send()
	r.run("something else", event.StatusDone)
	letGo()
	r.Must(<-sent)
	r.ends(event.StatusDone)
	contains(t, r.lastMessage(), "Ship it.")
}
