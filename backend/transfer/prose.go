package transfer

import (
	"html"
	"net/url"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newProse returns a Markdown renderer that shows HTML as text, loads no image, and links only to the web and to mail.
func newProse() goldmark.Markdown {
	return goldmark.New(
		// The page's policy forbids style attributes.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough, extension.TaskList),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inert{}, 1))),
	)
}

type inert struct{}

func (inert) RegisterFuncs(nodes renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindRawHTML, ast.KindHTMLBlock, ast.KindImage, ast.KindLink, ast.KindAutoLink} {
		nodes.Register(kind, renderInert)
	}
}

func renderInert(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	var opening, closing string
	switch address, isLink := addressOf(node, source); {
	case isLink && isSafe(address):
		opening, closing = `<a href="`+html.EscapeString(address)+`" rel="noopener noreferrer">`, "</a>"
	case node.Kind() == ast.KindImage:
		opening, closing = "[Image: ", "]"
	case node.Kind() == ast.KindHTMLBlock:
		opening, closing = `<p class="words">`, "</p>\n"
	}
	if link, ok := node.(*ast.AutoLink); ok {
		opening += html.EscapeString(string(link.Label(source)))
	}
	for _, segment := range rawHTML(node) {
		opening += html.EscapeString(string(segment.Value(source)))
	}
	if !entering {
		opening = closing
	}
	_, err := w.WriteString(opening)
	return ast.WalkContinue, err
}

func addressOf(node ast.Node, source []byte) (address string, isLink bool) {
	switch link := node.(type) {
	case *ast.Link:
		return string(util.URLEscape(link.Destination, true)), true
	case *ast.AutoLink:
		if link.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:"
		}
		return address + string(link.URL(source)), true
	}
	return "", false
}

func isSafe(address string) bool {
	link, err := url.Parse(address)
	return err == nil && slices.Contains([]string{"http", "https", "mailto"}, link.Scheme)
}

// rawHTML returns the stretches of the source that a node would pass on as HTML.
func rawHTML(node ast.Node) (segments []text.Segment) {
	switch raw := node.(type) {
	case *ast.RawHTML:
		return raw.Segments.Sliced(0, raw.Segments.Len())
	case *ast.HTMLBlock:
		segments = slices.Clone(raw.Lines().Sliced(0, raw.Lines().Len()))
		if raw.HasClosure() {
			segments = append(segments, raw.ClosureLine)
		}
	}
	return segments
}

// tooLongForProse bounds the parser's time, which grows with the square of some texts.
func tooLongForProse(markdown string) bool { return len(markdown) > 64<<10 }
