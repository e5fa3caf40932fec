package transfer

import (
	"bufio"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// markdownPage puts each message in a quote, which ends whatever the message leaves open.
type markdownPage struct {
	out    *bufio.Writer
	parser parser.Parser
}

func newMarkdownPage(out *bufio.Writer) markdownPage { return markdownPage{out, newProse().Parser()} }

func (p markdownPage) block(text string) { fmt.Fprint(p.out, text, "\n\n") }

func (p markdownPage) begin(title, facts string) {
	p.block("# " + escaped(title))
	p.block(escaped(facts))
}

func (p markdownPage) speaker(name, time string) { p.block("## " + escaped(name) + " · " + time) }
func (p markdownPage) note(text string)          { p.block("*" + escaped(text) + "*") }
func (p markdownPage) end()                      {}

func (p markdownPage) words(text string) {
	if text = strings.TrimSpace(plain(text)); strings.Contains(text, "\n") {
		p.code("", "", text)
	} else {
		p.block("> " + escaped(text))
	}
}

// prose keeps Markdown as it is, with its HTML escaped. What could still load or run something goes in a fence.
func (p markdownPage) prose(markdown string) {
	quote := []byte("> " + strings.ReplaceAll(strings.TrimSpace(plain(markdown)), "\n", "\n> "))
	for try := 0; try < 2 && !tooLongForProse(markdown); try++ {
		tags, active := p.inspect(quote)
		if active {
			break
		}
		if len(tags) == 0 {
			p.block(string(quote))
			return
		}
		for _, place := range slices.Backward(tags) {
			quote = slices.Insert(quote, place, '\\')
		}
	}
	p.code("", "", markdown)
}

// inspect finds where HTML tags open, and whether there is an image, an unsafe link, or a definition that other messages would see.
func (p markdownPage) inspect(source []byte) (tags []int, active bool) {
	context := parser.NewContext()
	_ = ast.Walk(p.parser.Parse(text.NewReader(source), parser.WithContext(context)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		address, isLink := addressOf(node, source)
		active = active || node.Kind() == ast.KindImage || isLink && !isSafe(address) && !isRelative(address)
		for _, segment := range rawHTML(node) {
			for place := segment.Start; entering && place < segment.Stop; place++ {
				if source[place] == '<' {
					tags = append(tags, place)
				}
			}
		}
		return ast.WalkContinue, nil
	})
	slices.Sort(tags)
	return tags, active || len(context.References()) > 0
}

func isRelative(address string) bool {
	link, err := url.Parse(address)
	return err == nil && link.Scheme == "" && link.Host == ""
}

func (p markdownPage) code(label, language, text string) {
	if label != "" {
		p.block("**" + escaped(label) + "**")
	}
	text = strings.TrimRight(plain(text), "\n")
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	p.block(fence + language + "\n" + text + "\n" + fence)
}

func (p markdownPage) image(name string, content []byte) {
	p.block("![" + escaped(name) + "](" + dataAddress(content) + ")")
}

func (p markdownPage) fold(_, summary string, fill func()) {
	p.block("<details>\n<summary>" + html.EscapeString(oneLine(summary)) + "</summary>")
	fill()
	p.block("</details>")
}

// escaped is one line in which nothing is markup.
func escaped(text string) string {
	var out strings.Builder
	opening := true
	for _, r := range oneLine(text) {
		if strings.ContainsRune("\\`*_[]<>&~|#$", r) || opening && strings.ContainsRune("-+.)=", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		opening = opening && '0' <= r && r <= '9'
	}
	return out.String()
}
