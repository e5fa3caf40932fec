package web

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
)

// Past these, a small page could become gigabytes of indentation or empty cells.
const (
	maxIndents = 12
	maxSpan    = 20
	maxCells   = 200_000
)

var (
	unread        = []string{"script", "style", "template", "svg", "canvas", "iframe", "select", "input", "textarea", "dialog", "title", "meta", "link"}
	surroundRoles = []string{"navigation", "banner", "contentinfo", "search", "dialog", "menubar"}
)

// tidier takes out of a page what nobody reads, and makes its links absolute.
type tidier struct {
	page             string
	base             *url.URL
	whole, inContent bool
	// linkRoom is what all links may still take, since each repeats the base.
	linkRoom *int
}

func (t tidier) tidy(parent *html.Node, indents int) {
	t.inContent = t.inContent || slices.Contains([]string{"main", "article", "section"}, parent.Data) || attribute(parent, "role") == "main"
	for _, node := range dom.AllChildNodes(parent) {
		if node.Type == html.TextNode {
			continue
		}
		if node.Type != html.ElementNode || t.isClutter(node) {
			parent.RemoveChild(node)
			continue
		}
		inside := indents
		switch node.Data {
		case "ul", "ol", "blockquote", "table":
			if inside++; inside > maxIndents || node.Data == "table" && (cells(node) > maxCells || dom.FindFirstNode(node, named("pre")) != nil) {
				node.Data, node.DataAtom = "div", 0
			}
		case "math", "sup", "code":
			spellOut(node)
		case "noscript": // it is meant for readers like this one
			node.Data, node.DataAtom = "div", 0
		case "td", "th":
			node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return strings.HasSuffix(a.Key, "span") && span(node, a.Key) == 1 })
		case "a":
			t.link(node, "href")
		case "img":
			t.link(node, "src")
		}
		t.tidy(node, inside)
	}
	joinTexts(parent)
}

// joinTexts closes the gaps that removed nodes left, for which the converter would take quadratic time.
func joinTexts(parent *html.Node) {
	for node := range parent.ChildNodes() {
		if node.Type != html.TextNode {
			continue
		}
		pieces := []string{node.Data}
		for next := node.NextSibling; next != nil && next.Type == html.TextNode; next = node.NextSibling {
			pieces = append(pieces, next.Data)
			parent.RemoveChild(next)
		}
		node.Data = strings.Join(pieces, "")
	}
}

func (t tidier) isClutter(node *html.Node) bool {
	switch {
	case slices.Contains(unread, node.Data), node.Data == "button" && node.Parent.Data == "pre":
		return true
	case attribute(node, "class") == "katex-html": // it repeats the formula beside it
		return true
	case node.Data == "img":
		return strings.TrimSpace(attribute(node, "alt")) == "" || attribute(node, "aria-hidden") == "true"
	case node.Data == "a" && strings.HasPrefix(attribute(node, "href"), "#"):
		marks := "#¶§🔗\u200b \n\t" // a heading's link to itself
		if attribute(node, "href") == "#"+attribute(node, "id") {
			marks += "0123456789" // or a line's
		}
		return strings.Trim(dom.CollectText(node), marks) == ""
	case t.whole || node.Data == "body" || node.Data == "html":
		return false
	}
	// What is hidden in the content is often another tab of an example.
	_, hidden := dom.GetAttribute(node, "hidden")
	hidden = hidden || strings.Contains(strings.ReplaceAll(attribute(node, "style"), " ", ""), "display:none")
	// Some pages hide all their content until a script shows it.
	surrounds := hidden && dom.FindFirstNode(node, isContent) == nil || node.Data == "aside" || node.Data == "footer"
	return node.Data == "nav" || surrounds && !t.inContent || slices.Contains(surroundRoles, attribute(node, "role"))
}

func isContent(node *html.Node) bool { return named("main")(node) || named("h1")(node) }

// link keeps only what web_fetch could follow to another page.
func (t tidier) link(node *html.Node, name string) {
	written, absolute := strings.TrimSpace(attribute(node, name)), ""
	if written != "" && written[0] != '#' && *t.linkRoom > 0 {
		if target, err := t.base.Parse(written); err == nil && strings.HasPrefix(target.Scheme, "http") {
			absolute = target.String()
		}
		*t.linkRoom -= len(absolute)
	}
	if page, _, _ := strings.Cut(absolute, "#"); page == t.page {
		absolute = ""
	}
	node.Attr = []html.Attribute{{Key: name, Val: absolute}, {Key: "alt", Val: attribute(node, "alt")}}
}

func span(cell *html.Node, name string) int {
	if count, _ := strconv.Atoi(attribute(cell, name)); count > 1 && count <= maxSpan {
		return count
	}
	return 1
}

// cells is the most that a table can have once its rows are all as wide as the widest.
func cells(table *html.Node) int {
	rows, widest := dom.FindAllNodes(table, named("tr")), 0
	for _, row := range rows {
		width := 0
		for _, cell := range dom.AllChildElements(row) {
			width += span(cell, "colspan") * span(cell, "rowspan")
		}
		widest = max(widest, width)
	}
	return len(rows) * widest
}
