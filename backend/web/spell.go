package web

import (
	"cmp"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
)

// spellOut puts into characters what an element says by its place on the page, so that 2¹⁰ does not become 210.
func spellOut(node *html.Node) {
	text := func(data string) *html.Node { return &html.Node{Type: html.TextNode, Data: data} }
	switch node.Data {
	case "code":
		if before := node.PrevSibling; node.Parent.Data == "pre" && before != nil && named("code")(before) {
			node.InsertBefore(text("\n"), node.FirstChild)
		}
	case "sup":
		switch power := words(dom.CollectText(node)); {
		case strings.ContainsAny(power, " +-−/") && power[0] != '[':
			node.InsertBefore(text("^("), node.FirstChild)
			node.AppendChild(text(")"))
		case power != "":
			node.InsertBefore(text("^"), node.FirstChild)
		}
	case "math":
		source := cmp.Or(dom.FindFirstNode(node, named("annotation")), node)
		formula := words(cmp.Or(attribute(node, "alttext"), dom.CollectText(source)))
		node.Type, node.Data, node.FirstChild, node.LastChild = html.TextNode, "$"+formula+"$", nil, nil
	}
}
