package phrases

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"
	"unicode"
)

func TestNoTranslationIsMissing(t *testing.T) {
	catalog, err := parser.ParseFile(token.NewFileSet(), "catalog.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for node := range ast.Preorder(catalog) {
		phrase, ok := node.(*ast.CompositeLit)
		if !ok {
			continue
		}
		checked++
		text := func(index int) string { return phrase.Elts[index].(*ast.BasicLit).Value }
		for index, script := range []*unicode.RangeTable{unicode.Latin, unicode.Han, unicode.Cyrillic} {
			written := strings.ContainsFunc(text(index), func(r rune) bool { return unicode.Is(script, r) })
			if !written || strings.Count(text(index), "%") != strings.Count(text(0), "%s") {
				t.Errorf("%s does not translate %s", text(index), text(0))
			}
		}
	}
	if checked == 0 {
		t.Fatal("found no phrases")
	}
}

func TestTheSettingOutranksTheLocale(t *testing.T) {
	type env = map[string]string
	for _, each := range []struct {
		setting string
		env     env
		want    string
	}{
		{"system", nil, "Open"},
		{"zh-CN", env{"LANG": "ru_RU.UTF-8"}, "打开"},
		{"en", env{"LANG": "ru_RU.UTF-8"}, "Open"},
		{"system", env{"LANG": "ru_RU.UTF-8"}, "Открыть"},
		{"system", env{"LANG": "ru_RU.UTF-8", "LC_ALL": "de_DE"}, "Open"},
		{"system", env{"LANG": "en_US", "LC_MESSAGES": "zh_CN.GB18030"}, "打开"},
		{"system", env{"LANG": "de_DE", "LANGUAGE": "de:ru:en"}, "Открыть"},
	} {
		if got := Open.In(Choose(each.setting, func(name string) string { return each.env[name] })); got != each.want {
			t.Errorf("%s with %v: got %s", each.setting, each.env, got)
		}
	}
}
