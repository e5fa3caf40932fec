package web

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
)

// Reading is a page as Markdown.
type Reading struct{ Title, Markdown string }

// Read converts HTML from an address. Unless whole is set, it leaves out menus and what surrounds the main part.
func Read(ctx context.Context, source string, from *url.URL, whole bool) (Reading, error) {
	type answer struct {
		reading Reading
		err     error
	}
	answered := make(chan answer, 1)
	// The converter can't be interrupted, and Stop must not wait for it.
	go func() {
		var got answer
		defer func() {
			if fault := recover(); fault != nil {
				got.err = fmt.Errorf("its HTML can't be converted (%v)", fault)
			}
			answered <- got
		}()
		got.reading, got.err = convert(ctx, source, from, whole)
	}()
	select {
	case got := <-answered:
		return got.reading, got.err
	case <-ctx.Done():
		return Reading{}, context.Cause(ctx)
	}
}

func convert(ctx context.Context, source string, from *url.URL, whole bool) (reading Reading, err error) {
	root, err := parse(ctx, source, maxTreeBytes)
	if err != nil {
		return reading, err
	}
	if title := dom.FindFirstNode(root, named("title")); title != nil && title.Namespace == "" {
		reading.Title = words(dom.CollectText(title))
	}
	t := tidier{page: from.String(), base: from, whole: whole, linkRoom: new(MaxBytes)}
	if node := dom.FindFirstNode(root, named("base")); node != nil {
		if declared, err := from.Parse(attribute(node, "href")); err == nil {
			t.base = declared
		}
	}
	t.tidy(root, 0)
	if !whole {
		root = cmp.Or(mainPart(root), root)
	}
	markdown, err := newConverter().ConvertNode(root)
	reading.Markdown = string(markdown)
	return reading, err
}

// mainPart returns what the page marks as its content, if that is a fair share of its text.
func mainPart(root *html.Node) *html.Node {
	size := len(words(dom.CollectText(root)))
	isMain := func(node *html.Node) bool { return named("main")(node) || attribute(node, "role") == "main" }
	for _, marks := range []func(*html.Node) bool{isMain, named("article")} {
		if found := dom.FindAllNodes(root, marks); len(found) == 1 && len(words(dom.CollectText(found[0])))*4 > size {
			return found[0]
		}
	}
	return nil
}

func named(name string) func(*html.Node) bool {
	return func(node *html.Node) bool { return node.Type == html.ElementNode && node.Data == name }
}

func attribute(node *html.Node, name string) string { return dom.GetAttributeOr(node, name, "") }

func words(text string) string { return strings.Join(strings.Fields(text), " ") }
