package xmltools

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"transom/backend/event"
)

func spec(name, properties string, required ...string) event.ToolSpec {
	parameters := `{"type":"object","properties":{` + strings.ReplaceAll(properties, "TEXT", `{"type":"string"}`) + `},"required":` + encodeJSON(required) + `}`
	return event.ToolSpec{Name: name, Description: "About " + name + ".", Parameters: json.RawMessage(parameters)}
}

var (
	specs = []event.ToolSpec{
		spec("file_read", `"path":TEXT,"limit":{"type":"integer","description":"Lines"},"all":{"type":["null","boolean"]}`, "path"),
		spec("file_write", `"path":TEXT,"content":TEXT`, "path", "content"),
		spec("file_patch", `"path":TEXT,"search":TEXT,"replace":TEXT,"edits":{"type":"array","items":{"type":"object","properties":{"search":TEXT,"replace":TEXT,"start_line":{"type":"integer"}},"required":["search"]}}`, "path"),
		spec("ask", `"message":TEXT,"options":{"type":"array","items":TEXT},"tone":{"type":"string","enum":["dry","warm"]}`),
		spec("call_tool", `"name":TEXT,"arguments":TEXT`, "name"),
		spec("status", ``),
	}
	tools = newToolbox(specs)
)

func call(name, parameters string) string {
	return "<function_call><tool_name>" + name + "</tool_name><parameters>" + parameters + "</parameters></function_call>"
}

func write(content string) string {
	return call("file_write", "<path>a</path><content>"+content+"</content>")
}

func written(content string) string {
	return `file_write {"path":"a","content":` + encodeJSON(content) + `}`
}

var readA, readB = call("file_read", "<path>a</path>"), call("file_read", "<path>b</path>")

const gotA, gotB = `file_read {"path":"a"}`, `file_read {"path":"b"}`

// replies has the calls of each as "NAME ARGUMENTS" or "NAME ! PART OF THE FAULT", a line each.
var replies = []struct{ name, reply, calls, text string }{
	{"plain", readA, gotA, ""},
	{"among words", "First.\n" + readA + "\nThen.\n" + readB + "\n", gotA + "\n" + gotB, "First.\n\nThen."},
	{"no parameters", "<function_call><tool_name>status</tool_name></function_call>" + readA, "status {}\n" + gotA, ""},
	{"empty tags", "<function_call><tool_name>status</tool_name><parameters/></function_call>" + call("status", "\n") + call("file_write", "<path>a</path><content/>"), "status {}\nstatus {}\n" + written(""), ""},
	{"scalars", call("file_read", "<path>12</path><limit> 5 </limit><all>True</all>"), `file_read {"path":"12","limit":5,"all":true}`, ""},
	{"wrong and empty scalars", call("file_read", "<limit>many</limit><all></all>"), `file_read {"limit":"many","all":null}`, ""},
	{"nested edits", call("file_patch", "<edits><edit><search> a</search><replace></replace><start_line>3</start_line></edit>\n<item><search><item></search></item></edits>"),
		`file_patch {"edits":[{"search":" a","replace":"","start_line":3},{"search":"<item>"}]}`, ""},
	{"edits as JSON", call("file_patch", "<edits>[{\"search\":\"a\nb\"}]</edits>"), `file_patch {"edits":[{"search":"a\u000ab"}]}`, ""},
	{"a list's tag repeated", call("file_patch", "<edits><search>a</search></edits><edits><search>b</search></edits>"), `file_patch {"edits":[{"search":"a"},{"search":"b"}]}`, ""},
	{"a list of lines", call("ask", "<options>\nYes\nNo\n</options>"), `ask {"options":["Yes","No"]}`, ""},
	{"call_tool with JSON", call("call_tool", `<name>git_log</name><arguments>{"limit":3}</arguments>`), `call_tool {"name":"git_log","arguments":"{\"limit\":3}"}`, ""},
	{"call_tool with tags", call("call_tool", "<name>git_commit</name><arguments><message>007</message><paths><path>a</path></paths></arguments>"),
		`call_tool {"name":"git_commit","arguments":{"message":"007","paths":["a"]}}`, ""},
	{"a tool with no schema", call("git_pr", "<BODY><b>x</b></BODY><paths><item>a</item></paths>"), `git_pr {"body":"<b>x</b>","paths":["a"]}`, ""},
	{"an unknown parameter", call("file_write", "<content>x</content><mode>1</mode><path>a</path>"), `file_write {"content":"x","mode":"1","path":"a"}`, ""},

	{"signs", write(`a < b && c &amp; $1 \n`), written(`a < b && c &amp; $1 \n`), ""},
	{"white space", write("\n\n  a\r\n\n"), written("\n  a\r\n\n"), ""},
	{"spaces on one line", write("  a "), written("  a "), ""},
	{"its own closing tags", write("a</content> b </parameters> </function_call> c</content>"), written("a</content> b </parameters> </function_call> c</content>"), ""},
	{"an opening tag", write("the <content> tag") + readB, written("the <content> tag") + "\n" + gotB, ""},
	{"other parameters", write("<content>a</content>\n<path>b</path>"), written("<content>a</content>\n<path>b</path>"), ""},
	{"whole calls", write(write("x")+"\n"+readA+"\n<function_result>") + readB, written(write("x")+"\n"+readA+"\n<function_result>") + "\n" + gotB, ""},
	{"a call's end", write(`end := "</content></parameters></function_call>"`) + readB, written(`end := "</content></parameters></function_call>"`) + "\n" + gotB, ""},
	{"a value's end", write("</content></parameters>\nmore"), written("</content></parameters>\nmore"), ""},
	{"a fence", write("```\n") + readB, written("```\n") + "\n" + gotB, ""},
	{"CDATA", write("<![CDATA[</content></parameters></function_call>]]]]><![CDATA[>]]>"), written("</content></parameters></function_call>]]>"), ""},
	{"CDATA in code", write("<![CDATA[a]]><b/><![CDATA[c]]>"), written("<![CDATA[a]]><b/><![CDATA[c]]>"), ""},
	{"half of a CDATA section", write("<script><![CDATA[") + write("]]></script>"), written("<script><![CDATA[") + "\n" + written("]]></script>"), ""},

	{"layout and case", "<Function_Call >\n <TOOL_NAME>\n File_Write\n </TOOL_NAME>\n <parameters>\n  <Path>\n   a\n  </Path>\n  <content>\nx\n  </content>\n </parameters>\n</function_call>", written("x\n"), ""},
	{"invoke", "<function_calls>\n<invoke name=\"file_read\">\n<parameter name=\"path\">a</parameter>\n<parameter name='limit'>2</parameter>\n</invoke>\n<invoke name=\"status\"/>\n</function_calls>", `file_read {"path":"a","limit":2}` + "\nstatus {}", ""},
	{"Qwen's form", "<tool_call>\n<function=file_read>\n<parameter=path>\na\n</parameter>\n</function>\n</tool_call>", gotA, ""},
	{"all JSON", "<tool_call>\n{\"name\": \"file_read\", \"arguments\": {\"path\":\"a\"}}\n</tool_call>" + readB, gotA + "\n" + gotB, ""},
	{"JSON parameters", call("file_write", `{"path":"a","content":"<b>x</b>"}`) + readB, written("<b>x</b>") + "\n" + gotB, ""},
	{"no outer tag", "<tool_name>file_read</tool_name><parameters><path>a</path></parameters>\n" + readB, gotA + "\n" + gotB, ""},
	{"no parameters tag", "<function_call><tool_name>file_read</tool_name><path>a</path></function_call>", gotA, ""},
	{"the tool as the tag", "<file_read>\n<path>a</path>\n</file_read>\nOK", gotA, "OK"},
	{"no closing tags", "<function_call><tool_name>file_write<parameters><path>a<content>x\n", written("x\n"), ""},
	{"no closing tag around the code", strings.Replace(strings.TrimSuffix(write("x"), "</function_call>"), "</content>", "", 1), written("x"), ""},
	{"words for a closing tag", strings.TrimSuffix(readA, "</function_call>") + "\nI'll wait.", gotA, "I'll wait."},
	{"a made-up result", readA + "\n<function_result>x</function_result>\nSo:" + readB, gotA, ""},

	{"fenced", "```xml\n" + readA + "\n```\n" + readB, gotB, "```xml\n" + readA + "\n```"},
	{"fence in a fence", "````\n```\n" + readA + "\n```\n````", "", "````\n```\n" + readA + "\n```\n````"},
	{"tildes, never closed", "~~~\n" + readA, "", "~~~\n" + readA},
	{"fence in a list", "- ```xml\n  " + readA + "\n  ```", "", "- ```xml\n  " + readA + "\n  ```"},
	{"inline", "Like `" + readA + "` or ``a`" + readA + "``.", "", "Like `" + readA + "` or ``a`" + readA + "``."},
	{"a stray backtick", "It`s\n" + write("`"), written("`"), "It`s"},
	{"a mention", "Use <function_call> tags, if a <b.", "", "Use <function_call> tags, if a <b."},
	{"in reasoning", "<think>" + readA + "</think>\n\n" + readB, gotB, ""},
	{"in reasoning that the template opened", "Maybe " + readA + "\n</think>\nNo.", "", "No."},

	{"no name", "<function_call>\nread(a)\n</function_call>" + readB, "unnamed ! tool's name\n" + gotB, ""},
	{"loose text", call("file_read", "path: a"), `file_read ! "path: a" stands where`, ""},
	{"twice", call("file_read", "<path>a</path><path>b</path>"), "file_read ! <path> is given twice", ""},
	{"bad JSON", call("file_patch", "<edits>[{]</edits>"), "file_patch ! JSON is not valid", ""},
	{"code that is not closed", call("file_patch", "<search>a<replace>b</replace>"), "file_patch ! <search> is not closed", ""},
	{"an unclear end", write("<function_call><tool_name>") + write("b"), "file_write ! its end is unclear", ""},
}

func describe(calls []event.ToolCall) (lines []string) {
	for _, c := range calls {
		if c.Fault != "" {
			c.Arguments = "! " + c.Fault
		}
		lines = append(lines, c.Name+" "+c.Arguments)
	}
	return lines
}

type streamed struct {
	parsed
	shown, thought string
	names          []string
}

// stream feeds a reply in chunks whose sizes come from size.
func stream(reply string, clean bool, size func() int) (got streamed) {
	var shown, thought strings.Builder
	p := newParser(tools, func(kind event.DeltaKind, text string) {
		switch kind {
		case event.DeltaCall:
			got.names = append(got.names, text)
		case event.DeltaText:
			shown.WriteString(text)
		default:
			thought.WriteString(text)
		}
	})
	for reply != "" {
		n := min(size(), len(reply))
		p.feed(reply[:n])
		reply = reply[n:]
	}
	got.parsed = p.finish(clean)
	got.shown, got.thought = shown.String(), thought.String()
	return got
}

func byteByByte() int { return 1 }

func TestReplies(t *testing.T) {
	for _, test := range replies {
		t.Run(test.name, func(t *testing.T) {
			got := stream(test.reply, true, byteByByte)
			calls, wanted := describe(got.calls), strings.FieldsFunc(test.calls, func(r rune) bool { return r == '\n' })
			if len(calls) != len(wanted) || got.text != test.text {
				t.Fatalf("got %q and the text %q", calls, got.text)
			}
			for i, want := range wanted {
				name, fault, faulty := strings.Cut(want, " ! ")
				if faulty && (got.calls[i].Name != name || !strings.Contains(got.calls[i].Fault, fault)) || !faulty && calls[i] != want {
					t.Errorf("got  %s\nwant %s", calls[i], want)
				}
			}
			if !strings.Contains(test.name, "template") && strings.TrimSpace(got.shown) != test.text {
				t.Errorf("showed %q", got.shown)
			}
		})
	}
}

func TestTextAndNamesAreShownAsTheyArrive(t *testing.T) {
	var live []string
	p := newParser(tools, func(kind event.DeltaKind, text string) { live = append(live, string(kind)+":"+text) })
	for _, step := range [][2]string{
		{"<think>Hm", "reasoning:Hm"},
		{"</think>a < b, <func", "text:a < b, "},
		{"tion_call><tool_name>file_write</tool_name>", "call:file_write"},
		{"<parameters><path>a</path></parameters></function_call><function_call><tool_name>status</tool_name>", "call:status"},
	} {
		live = nil
		if p.feed(step[0]); strings.Join(live, "|") != step[1] {
			t.Errorf("%q showed %q", step[0], live)
		}
	}
	p.finish(true)
}

func TestACallThatIsCutOffAnywhereNeverRuns(t *testing.T) {
	second := "\n" + write("a</content></parameters></function_call>b")
	for size := len("\n<f"); size <= len(second); size++ {
		got := stream(readA+second[:size], false, byteByByte)
		if len(got.calls) != 2 || describe(got.calls)[0] != gotA || got.calls[1].Fault == "" || got.calls[1].Arguments != "{}" {
			t.Fatalf("%q gave %q", second[:size], describe(got.calls))
		}
		if got.text != "" || got.shown != "" {
			t.Fatalf("%q showed %q", second[:size], got.shown)
		}
	}
}

func FuzzChunking(f *testing.F) {
	for i, test := range replies {
		f.Add(test.reply, uint64(i), true)
		f.Add(test.reply[:len(test.reply)*2/3], uint64(i), false)
	}
	f.Fuzz(checkChunking)
}

func checkChunking(t *testing.T, reply string, seed uint64, clean bool) {
	random := rand.New(rand.NewPCG(seed, 0))
	whole := stream(reply, clean, func() int { return len(reply) })
	for _, size := range []func() int{byteByByte, func() int { return 1 + random.IntN(20) }} {
		if got := stream(reply, clean, size); !reflect.DeepEqual(got, whole) {
			t.Fatalf("%q\nin chunks: %+v\nwhole: %+v", reply, got, whole)
		}
	}
	for _, c := range whole.calls {
		if c.Name == "" || !strings.HasPrefix(c.Arguments, "{") || !json.Valid([]byte(c.Arguments)) {
			t.Fatalf("got %+v", c)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, test := range replies {
		f.Add(test.reply, "a\n")
		f.Add(" ", test.reply[len(test.reply)/2:])
	}
	f.Fuzz(checkRoundTrip)
}

func checkRoundTrip(t *testing.T, a, b string) {
	if !utf8.ValidString(a) || !utf8.ValidString(b) {
		t.Skip()
	}
	type object = map[string]any
	calls := []event.ToolCall{
		{Name: "file_write", Arguments: encodeJSON(object{"path": b, "content": a})},
		{Name: "file_patch", Arguments: encodeJSON(object{"path": "p", "edits": []object{{"search": a, "replace": b, "start_line": 2}, {"search": b}}})},
		{Name: "git_commit", Arguments: encodeJSON(object{"message": a, "paths": []string{b}})},
		{Name: "file_write", Arguments: encodeJSON(object{"path": "p", "content": b})},
	}
	text := tools.render("Now.", calls)
	got := parse(tools, text)
	if got.text != "Now." || len(got.calls) != len(calls) {
		t.Fatalf("%s\ngave %q and the text %q", text, describe(got.calls), got.text)
	}
	for i, want := range calls {
		if got.calls[i].Name != want.Name || !sameJSON(got.calls[i].Arguments, want.Arguments) {
			t.Fatalf("%s\ngave %q", text, describe(got.calls)[i])
		}
	}
}

// A fuzzer that changes bytes seldom finds a new order of whole tags.
func TestTagsInRandomOrder(t *testing.T) {
	pieces := []string{"\n", "\n", " ", "a", "`", "```", "~~~", "{", "}", "<", cdataOpening, cdataClosing, readA, `<invoke name="ask">`, "<parameter=path>",
		"<function_call><tool_name>file_write</tool_name><parameters>", "</content></parameters></function_call>"}
	for name := range strings.FieldsSeq("function_call tool_call tool_name parameters content path search replace edits item think function_result file_read invoke") {
		pieces = append(pieces, "<"+name+">", "</"+name+">")
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int) string {
		var out strings.Builder
		for range random.IntN(most) {
			out.WriteString(pieces[random.IntN(len(pieces))])
		}
		return out.String()
	}
	for i := range uint64(1000) {
		checkChunking(t, text(20), i, i%4 > 0)
		checkRoundTrip(t, text(7), text(4))
	}
}

// BenchmarkParse shows that the time is linear: each kind of reply has the same speed at both sizes.
func BenchmarkParse(b *testing.B) {
	const opening = "<function_call><tool_name>file_patch</tool_name><parameters>"
	for _, kind := range [][3]string{
		{"prose", "", "Some `words`, and a < b.\n"},
		{"code", opening + "<search>", "<div>a && b</div>\n"},
		{"calls", "", readA},
		{"closers", opening + "<search>", "</search></parameters></function_call>x"},
		{"unclosed", opening + "<edits>", "<item><item></item>"},
		{"cdata", opening, "<a><![CDATA[</a>"},
		{"backticks", "", "a ` b\nc ``\n<x"},
		{"brackets", "", "<a "},
	} {
		for _, size := range []int{100_000, 1_000_000} {
			reply := kind[1] + strings.Repeat(kind[2], size/len(kind[2]))
			b.Run(fmt.Sprint(kind[0], "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(reply)))
				for b.Loop() {
					stream(reply, true, func() int { return 4 })
				}
			})
		}
	}
}
