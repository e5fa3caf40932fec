package web

import (
	"fmt"
	"net/url"
	"runtime"
	"strings"
	"testing"
)

const manual = `<!doctype html><title> The  manual </title><base href="/docs/"><style>p{}</style>
<nav><a href="/">Home</a></nav><div class="top">Sign in</div>
<main><h1>Install <a href="#install">¶</a></h1><script>track()</script>
<p>See <a href="next.html">the next page</a>, <a href="javascript:go()">this</a> and snake_case &amp; a*b&lt;T>.
<img src="data:image/png;base64,AAAA" alt=""><img src="plan.png" alt="A plan"></p>
<pre><code class="language-go">if a &lt; b {
	return
}</code><button>copy</button></pre><div hidden>The other tab</div>
<table><tr><th>Key<th>Default<tr><td>size<td>10</table></main><footer>All rights</footer>`

func read(t *testing.T, source string, whole bool) Reading {
	t.Helper()
	reading, err := Read(t.Context(), source, &url.URL{Scheme: "https", Host: "site.example", Path: "/a/b"}, whole)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestAPageReadsAsItsMainPart(t *testing.T) {
	want := "# Install\n\nSee [the next page](https://site.example/docs/next.html), this and snake_case & a*b<T>. ![A plan](https://site.example/docs/plan.png)\n\n" +
		"```go\nif a < b {\n\treturn\n}\n```\n\nThe other tab\n\n| Key | Default |\n|---|---|\n| size | 10 |"
	if got := read(t, manual, false); got.Title != "The manual" || got.Markdown != want {
		t.Errorf("got %q", got)
	}
	if got := read(t, manual, true).Markdown; !strings.HasPrefix(got, "[Home](https://site.example/)") || !strings.HasSuffix(got, "All rights") {
		t.Errorf("the whole is %q", got)
	}
	if got := read(t, "<main>Menu</main><div>The text is not where the page says it is.</div>", false).Markdown; !strings.Contains(got, "The text") {
		t.Errorf("got %q", got)
	}
}

func TestTextKeepsItsSense(t *testing.T) {
	for source, want := range map[string]string{
		"2<sup>10</sup> and 2<sup>n-1</sup>":                                        "2^10 and 2^(n-1)",
		"<pre><code>import a</code><code>require(a)</code></pre>":                   "```\nimport a\nrequire(a)\n```",
		"Take <math alttext=k> <mi>k</mi> </math> steps":                            "Take $k$ steps",
		"Write &amp;lt; for &lt;":                                                   "Write &lt; for <",
		"<table><tr><th>Type<tr><td><code>int | null</code></table>":                "| Type |\n|---|\n| `int \\| null` |",
		"<table><tr><td>size<td>10<td><ul><li>a<li>b</ul><td>c</table>":             "size | 10\n\n- a\n- b\n\nc",
		"<table><tr><td>Use<td><pre>a |\n  b</pre></table>":                         "Use\n\n```\na |\n  b\n```",
		`<pre><a href="#7" id="7">7</a>x = 1</pre>`:                                 "```\nx = 1\n```",
		"<details><summary>Why</summary>Because</details>":                          "Why\n\nBecause",
		"<body><noscript><p>The <b>thread</b></p></noscript>":                       "The **thread**",
		"<div hidden>Menu</div><div hidden><h1>Streamed</h1></div>":                 "# Streamed",
		`<a href="b#part">Here</a>`:                                                 "Here",
		`<math><mi>x</mi><annotation>x^2</annotation></math><i class=katex-html>x2`: "$x^2$",
	} {
		if got := read(t, source, false).Markdown; got != want {
			t.Errorf("%s gave %q, want %q", source, got, want)
		}
	}
}

func TestALongBaseIsNotRepeatedWithoutEnd(t *testing.T) {
	root, _ := parse(t.Context(), strings.Repeat("<a href=b>c</a>", 10), maxTreeBytes)
	tidier{base: &url.URL{Scheme: "https", Host: "site.example", Path: strings.Repeat("/a", 500)}, linkRoom: new(1500)}.tidy(root, 0)
	if got, _ := newConverter().ConvertNode(root); strings.Count(string(got), "https:") != 2 || strings.Count(string(got), "c") != 10 {
		t.Errorf("got %s", got)
	}
}

func TestUnclosedTagsCannotFillTheMemory(t *testing.T) {
	source := []byte("<p>")
	for i := range 400 {
		source = fmt.Appendf(source, "<b id=%d>", i)
	}
	runtime.GC()
	if _, err := parse(t.Context(), string(source)+strings.Repeat("<p>a", 5000), 1<<20); err == nil {
		t.Error("it was parsed")
	}
}

func TestASmallPageStaysSmall(t *testing.T) {
	for _, source := range []string{
		`<table><tr><td colspan="999999999" rowspan="999999999">a<tr><td>b</table>`,
		strings.Repeat("<blockquote>", 400) + strings.Repeat("<p>a", 500),
		"<table><tr>" + strings.Repeat("<td>a", 1000) + strings.Repeat("<tr><td>b", 1000),
	} {
		if got := read(t, source, false).Markdown; got == "" || len(got) > 8*len(source) {
			t.Errorf("%.40s gave %d bytes", source, len(got))
		}
	}
}

func TestAPageIsDecoded(t *testing.T) {
	for want, page := range map[string]Page{
		"Привет":               {Charset: "windows-1251", Body: []byte("\xcf\xf0\xe8\xe2\xe5\xf2")},
		"<meta charset=GBK>中文": {MediaType: "text/html", Body: []byte("<meta charset=GBK>\xd6\xd0\xce\xc4")},
		"café\n":               {Charset: "iso-8859-1", Body: []byte("\xef\xbb\xbfcafé\r\n")},
		"hi":                   {Charset: "utf-8", Body: []byte("\xff\xfeh\x00i\x00")},
		"中":                    {Cut: true, Body: []byte("中文")[:5]},
	} {
		if got, isText := page.Text(); got != want || !isText {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
