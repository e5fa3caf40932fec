package web

import (
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// newConverter escapes nothing, since a model reads the text and nobody renders it.
func newConverter() *converter.Converter {
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip), commonmark.WithLinkEmptyHrefBehavior(commonmark.LinkBehaviorSkip)),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithHeaderPromotion(true)),
	))
	// The base plugin writes brackets as entities. Undoing that must spare a text that speaks of entities.
	entities := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
	c.Register.TextTransformer(func(_ converter.Context, text string) string { return strings.ReplaceAll(text, "&", "&amp;") }, converter.PriorityEarly)
	c.Register.TextTransformer(func(_ converter.Context, text string) string { return entities.Replace(text) }, converter.PriorityLate)
	c.Register.TagType("summary", converter.TagTypeBlock, converter.PriorityEarly)
	c.Register.Renderer(render, converter.PriorityEarly)
	return c
}

// render writes the elements whose text would otherwise run into the next and change its sense.
func render(ctx converter.Context, w converter.Writer, node *html.Node) converter.RenderStatus {
	var text string
	switch dom.NodeName(node) {
	case "td", "th":
		text = strings.ReplaceAll(inner(ctx, node), "|", `\|`)
	case "tr": // only of a table that Markdown can't hold, such as one with a list in a cell
		text = row(ctx, node)
	case "button":
		text = " " + inner(ctx, node) + " "
	default:
		return converter.RenderTryNext
	}
	_, _ = w.WriteString(text)
	return converter.RenderSuccess
}

// row sets cells side by side, but one of several lines apart.
func row(ctx converter.Context, node *html.Node) string {
	var out strings.Builder
	before := "\n\n"
	for _, cell := range dom.AllChildElements(node) {
		if text := inner(ctx, cell); strings.Contains(text, "\n") {
			before = "\n\n"
			out.WriteString(before + text)
		} else if text != "" {
			out.WriteString(before + text)
			before = " | "
		}
	}
	return out.String() + "\n\n"
}

func inner(ctx converter.Context, node *html.Node) string {
	var out strings.Builder
	ctx.RenderChildNodes(ctx, &out, node)
	return strings.TrimSpace(out.String())
}
