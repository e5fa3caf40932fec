package transfer

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"net/http"
	"strings"

	"github.com/yuin/goldmark"
)

//go:embed page.css
var pageStyle string

const pageOpening = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[3]s</title>
<style>%[2]s</style>
</head>
<body>
<main>
<header><h1>%[3]s</h1><p>%[4]s</p></header>
`

var diffClasses = map[byte]string{'+': "added", '-': "removed", '@': "hunk"}

type htmlPage struct {
	out      *bufio.Writer
	markdown goldmark.Markdown
}

func newHTMLPage(out *bufio.Writer) htmlPage { return htmlPage{out, newProse()} }

// printf takes the markup in format, and escapes each of texts.
func (p htmlPage) printf(format string, texts ...string) {
	values := make([]any, len(texts))
	for i, text := range texts {
		values[i] = html.EscapeString(plain(text))
	}
	fmt.Fprintf(p.out, format, values...)
}

func (p htmlPage) begin(title, facts string) {
	style := strings.ReplaceAll(pageStyle, "\r\n", "\n") // as a browser does before it checks the hash
	sum := sha256.Sum256([]byte(style))
	fmt.Fprintf(p.out, pageOpening, base64.StdEncoding.EncodeToString(sum[:]), style, html.EscapeString(oneLine(title)), html.EscapeString(oneLine(facts)))
}

func (p htmlPage) speaker(name, time string) {
	p.printf("<h2 class=\"speaker\">%s <span>%s</span></h2>\n", name, time)
}

func (p htmlPage) words(text string) { p.printf("<p class=\"words own\">%s</p>\n", text) }
func (p htmlPage) note(text string)  { p.printf("<p class=\"note\">%s</p>\n", text) }
func (p htmlPage) end()              { p.printf("</main>\n</body>\n</html>\n") }

func (p htmlPage) prose(markdown string) {
	if tooLongForProse(markdown) {
		p.printf("<p class=\"words\">%s</p>\n", markdown)
		return
	}
	p.printf(`<div class="prose">`)
	_ = p.markdown.Convert([]byte(plain(markdown)), p.out) // only the writer fails, and it remembers that
	p.printf("</div>\n")
}

func (p htmlPage) code(label, language, text string) {
	if label != "" {
		p.printf(`<p class="label">%s</p>`, label)
	}
	if text = strings.TrimRight(plain(text), "\n"); language != "diff" {
		p.printf("<pre>\n%s</pre>\n", text)
		return
	}
	p.printf(`<pre class="diff">`)
	for line := range strings.Lines(text) {
		p.printf(`<span class="%s">%s</span>`, diffClasses[line[0]], line)
	}
	p.printf("</pre>\n")
}

func (p htmlPage) image(name string, content []byte) {
	fmt.Fprintf(p.out, "<img alt=\"%s\" src=\"%s\">\n", html.EscapeString(oneLine(name)), dataAddress(content))
}

func (p htmlPage) fold(class, summary string, fill func()) {
	p.printf("<details class=\"%s\"><summary>%s</summary><div>\n", class, summary)
	fill()
	p.printf("</div></details>\n")
}

// dataAddress tells the type by the bytes, and never one that can hold a script.
func dataAddress(image []byte) string {
	mediaType := http.DetectContentType(image)
	if !strings.HasPrefix(mediaType, "image/") {
		mediaType = "image/png"
	}
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(image)
}
