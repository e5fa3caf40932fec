package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/mcp/mcpconfig"
)

func TestNamesAreLegalDistinctAndStable(t *testing.T) {
	long := strings.Repeat("very_long_", 9)
	originals := []string{"plain", "a.b", "c_d", "c.d", "c/d", "Get", "get", long + "1", long + "2", "读取", "写入"}
	legal, seen := regexp.MustCompile(`^mcp__[a-zA-Z0-9-]+(_[a-zA-Z0-9-]+)*__[\w-]+$`), map[string]bool{}
	for _, server := range []string{"git", "Brave Search", "git__hub_", "文件", "搜索", long + "1", long + "2"} {
		equal(t, strings.Count(RuleFor(server), "__"), 1)
		for _, name := range namesFor(server, originals) {
			if !legal.MatchString(name) || len(name) > 64 || seen[strings.ToLower(name)] {
				t.Errorf("%q is illegal or taken", name)
			}
			seen[strings.ToLower(name)] = true
		}
	}
	names := namesFor("my.server", originals)
	equal(t, fmt.Sprint(names[:3]), "[mcp__my_server__plain mcp__my_server__a_b mcp__my_server__c_d]")
	equal(t, namesFor("my.server", originals[7:8])[0], names[7])
}

func TestArguments(t *testing.T) {
	const usual = `{"type":"object","required":["n"],"additionalProperties":false,"$defs":{"edit":{"type":"object","properties":{"line":{"type":"integer"}}}},
		"properties":{"n":{"type":"integer","minimum":1},"s":{"type":"string"},"e":{"enum":["a","b"]},
		"b":{"anyOf":[{"type":"boolean"},{"type":"null"}]},"edits":{"type":"array","items":{"$ref":"#/$defs/edit"}}}}`
	for _, c := range []struct{ schema, given, sent, fault string }{
		{given: `{"n":9007199254740993,"s":"<&>"}`},
		{given: `{"n":"9007199254740993","s":"7","b":"true"}`, sent: `{"n":9007199254740993,"s":"7","b":true}`},
		{given: `{"n":1,"s":null,"b":null,"edits":"[{\"line\":\"2\"}]"}`, sent: `{"n":1,"b":null,"edits":[{"line":2}]}`},
		{schema: `{}`, given: `{"stages":[{"sort":{"z.y":1,"a":-1}}],"limit":1}`},
		{schema: `{"properties":{"sort":{"type":"object"}}}`, given: `{"sort":"{\"z\":1,\"a\":\"\\u0041\"}"}`, sent: `{"sort":{"z":1,"a":"A"}}`},
		{given: `{"n":1,"b":2}`, fault: `"b" does not fit the schema: none of its forms fits (type: 2 has type "integer", want "boolean"; type: 2 has type "integer", want "null")`},
		{
			schema: `{"$defs":{"cat":{"properties":{"lives":{"maximum":9}}}},"properties":{"pet":{"anyOf":[{"$ref":"#/$defs/cat"},{"type":"null"}]}}}`,
			given:  `{"pet":{"lives":10}}`, fault: `"pet" does not fit the schema: none of its forms fits (pet.lives: maximum: `,
		},
		{given: `{"n":0,"n":2}`, sent: `{"n":2}`},
		{given: ``, fault: `missing properties: ["n"]`},
		{given: `{"n":0}`, fault: `the argument "n" does not fit the schema: minimum`},
		{given: `{"n":1,"e":"c"}`, fault: `"e" does not fit the schema: enum: c does not equal any of: [a b]`},
		{given: `{"n":1,"edits":[{"line":"x"}]}`, fault: `"edits[].line" does not fit`},
		{given: `{"n":1,"extra":1}`, fault: `"extra"`},
		{given: `{"n":1}}`, fault: "not valid JSON"},
		{given: `[1]`, fault: "must be a JSON object"},
		{schema: `{"$ref":"#","required":["a"]}`, given: `{}`, fault: "missing"},
		{schema: `{"properties":{"a":{"$ref":"elsewhere.json#/a"},"b":{"type":"string"}}}`, given: `{"a":1,"b":1}`, fault: `"b" does not fit`},
		{schema: `{"properties":{"a":{"pattern":"^(?!x)","type":"text","required":true},"b":{"type":"string"}}}`, given: `{"a":"y","b":1}`, fault: `"b" does not fit`},
		{schema: `{"properties":{"a":{"oneOf":[{"pattern":"(?=x)"},{"pattern":"(?=y)"}],"not":{"format":"email"}}}}`, given: `{"a":"x"}`},
		{schema: `{"properties":{"a":{"type":"string","nullable":true},"b":{"items":[{"type":"string"}]}}}`, given: `{"a":null,"b":["x",1]}`},
		{schema: `{"properties":{"a":{"oneOf":[{"type":"number"},{"type":"integer"}]}}}`, given: `{"a":1}`, fault: "oneOf"},
	} {
		t.Run(c.given, func(t *testing.T) {
			var schema map[string]any
			equal(t, json.Unmarshal([]byte(cmp.Or(c.schema, usual)), &schema), nil)
			if sent, err := checkArguments(compile(schema), c.given); c.fault != "" {
				fails(t, err, c.fault)
			} else if err != nil || sent != cmp.Or(c.sent, c.given) {
				t.Errorf("got %s, %v", sent, err)
			}
		})
	}
}

func TestSchemaThatDoublesAtEachLevelIsCutShort(t *testing.T) {
	schema := map[string]any{"$ref": "#/0", "required": []any{"a"}}
	for level := range 60 {
		next := map[string]any{"$ref": fmt.Sprint("#/", level+1)}
		schema[fmt.Sprint(level)] = map[string]any{"allOf": []any{next, next}}
	}
	_, err := checkArguments(compile(schema), `{}`)
	fails(t, err, "missing")
}

func TestResults(t *testing.T) {
	for given, want := range map[string]string{
		`{"content":[]}`:   "The server returned nothing.",
		`{"isError":true}`: "The tool failed, and gave no reason.",
		`{"content":[{"type":"text","text":"Made it."}],"structuredContent":{"id":9007199254740993}}`:                                          "Made it.\n{\"id\":9007199254740993}",
		`{"content":[{"type":"text","text":"{ \"a\": 1 }"}],"structuredContent":{"a":1}}`:                                                      `{ "a": 1 }`,
		`{"content":[{"type":"text","text":"3"}],"structuredContent":{"result":3}}`:                                                            "3",
		`{"content":[{"type":"text","text":"3"}],"structuredContent":{"result":4}}`:                                                            "3\n{\"result\":4}",
		`{"content":[{"type":"text","text":"a"},{"type":"text","text":"{\"b\": 1}"}],"structuredContent":{"result":["a",{"b":1}]}}`:            "a\n{\"b\": 1}",
		`{"content":[{"type":"text","text":"a"}],"structuredContent":{"result":["a","b"]}}`:                                                    "a\n{\"result\":[\"a\",\"b\"]}",
		`{"content":[{"type":"text","text":"same"}],"structuredContent":{"content":"same"}}`:                                                   "same",
		`{"content":[{"type":"audio","mimeType":"audio/wav","data":"AAAA"}],"structuredContent":{"content":[{"type":"audio","data":"AAAA"}]}}`: "[Audio (audio/wav, 3 B) can't be shown.]",
		`{"content":[{"type":"resource","resource":{"uri":"a:b","blob":"AAEC/w=="}}]}`:                                                         "[Resource a:b]\n[Binary data (of no type, 4 B) can't be shown.]",
	} {
		var answer sdk.CallToolResult
		equal(t, json.Unmarshal([]byte(given), &answer), nil)
		equal(t, render(&answer).Content, want)
		equal(t, render(&answer).Failed, answer.IsError)
	}
}

func TestLauncherOfTheUsersStaysOutOfAnUntrustedFolder(t *testing.T) {
	for _, c := range []struct {
		scope         mcpconfig.Scope
		command, want string
		trusted       bool
	}{
		{mcpconfig.User, "npx", "/me [-y /project /project/data]", false},
		{mcpconfig.User, "/usr/bin/python3.13", "/me [-y /project /project/data]", false},
		{mcpconfig.User, "npx", "/project [-y . ./data]", true},
		{mcpconfig.User, "docker", "/project [-y . ./data]", false},
		{mcpconfig.Local, "npx", "/project [-y . ./data]", false},
	} {
		server := mcpconfig.Server{Scope: c.scope, Connection: mcpconfig.Connection{Command: c.command, Args: []string{"-y", ".", "./data"}, Dir: "/project"}}
		server = ClearOfUntrusted(server, mcpconfig.Places{Project: "/project", UserHome: "/me", Trusted: func() bool { return c.trusted }})
		equal(t, filepath.ToSlash(fmt.Sprint(server.Dir, " ", server.Args)), c.want)
	}
}
