package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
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
		got.reading, got.err = convert(source, from, whole)
	}()
	select {
	case got := <-answered:
		return got.reading, got.err
	case <-ctx.Done():
		return Reading{}, ctx.Err()
	}
}

func convert(source string, from *url.URL, whole bool) (reading Reading, err error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return reading, errors.New("its HTML is nested too deeply")
	}
	if title := dom.FindFirstNode(root, named("title")); title != nil {
		reading.Title = words(dom.CollectText(title))
	}
	if node := dom.FindFirstNode(root, named("base")); node != nil {
		if declared, err := from.Parse(attribute(node, "href")); err == nil {
			from = declared
		}
	}
	tidier{base: from, whole: whole}.tidy(root, 0)
	if !whole {
		root = cmp.Or(mainPart(root), root)
	}
	markdown, err := newConverter().ConvertNode(root)
	reading.Markdown = string(markdown)
	return reading, err
}

// newConverter escapes nothing, since a model reads the text and nobody renders it.
func newConverter() *converter.Converter {
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip), commonmark.WithLinkEmptyHrefBehavior(commonmark.LinkBehaviorSkip)),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithHeaderPromotion(true)),
	))
	brackets := strings.NewReplacer("&lt;", "<", "&gt;", ">")
	c.Register.TextTransformer(func(_ converter.Context, text string) string { return brackets.Replace(text) }, converter.PriorityLate)
	return c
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
