package located

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestValuesKnowTheirLines(t *testing.T) {
	fromJSON, jsonFault := ParseJSON("f", "{ // [[\n\"Allowed_Tools\":\n [\"a\",\n 2,],\n\"off\": true, \"none\": null}")
	fromYAML, yamlFault := ParseYAML("f", 2, "allowed-tools:\n  - a\n  - 2\noff: true\nnone:\n")
	if jsonFault != nil || yamlFault != nil {
		t.Fatal(jsonFault, yamlFault)
	}
	for _, root := range []Value{fromJSON, fromYAML} {
		tools := root.Get("allowedTools")
		if tools.Line != 2 || tools.Items[0].Text != "a" || tools.Items[1].Kind != Number || !root.Get("off").IsTrue() || root.Get("none").Kind != Absent {
			t.Errorf("got %+v", root)
		}
		if got := tools.Items[1].Fault("It is %s.", "wrong").Error(); got != "f:4: It is wrong." {
			t.Errorf("got %q", got)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	fault := func(_ Value, fault *Fault) *Fault { return fault }
	bomb := []string{"a: &a [1,1,1,1,1,1,1,1,1,1]"}
	for name := 'b'; name < 'k'; name++ {
		bomb = append(bomb, string(name)+": &"+string(name)+" ["+strings.Repeat("*"+string(name-1)+",", 10)+"]")
	}
	for want, got := range map[string]*Fault{
		"f:3: Mend its JSON":      fault(ParseJSON("f", "{\n\"a\": 1\n\"b\": 2}")),
		"f:2: Mend its JSON":      fault(ParseJSON("f", "{\n\"a\": 1\n")),
		"f:2: It is nested over":  fault(ParseJSON("f", "\n"+strings.Repeat("[", 1<<20))),
		"f:3: Mend its YAML":      fault(ParseYAML("f", 2, "a: 1\nb: c: d\n")),
		"f:1: It is nested over":  fault(ParseYAML("f", 1, "a: &a [*a]\n")),
		"It has over 20000 value": fault(ParseYAML("f", 1, strings.Join(bomb, "\n"))),
	} {
		if got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.json")
	if value, fault := ReadJSON(path, "f", 1024); value.Kind != Absent || fault != nil {
		t.Errorf("a missing file gave %+v, %v", value, fault)
	}
	for content, want := range map[string]string{
		"\xef\xbb\xbf{\r\n\"a\":1}\r\n":                       "",
		"\xff\xfe{\x00\n\x00\"\x00a\x00\"\x00:\x001\x00}\x00": "",
		strings.Repeat(" ", 1025):                             "f: It must be a plain file of at most 1 KB.",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		value, fault := ReadJSON(path, "f", 1024)
		if want == "" && (fault != nil || value.Get("a").Line != 2) || want != "" && (fault == nil || fault.Error() != want) {
			t.Errorf("%.20q gave %+v, %v", content, value, fault)
		}
	}
}
