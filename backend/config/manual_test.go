package config

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table of settings in the manual")

func TestTheManualListsEverySetting(t *testing.T) {
	const page, marker = "../../docs/settings.md", "<!-- `make generate` writes the rest of this page. -->\n"
	current, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(current), marker)
	var want strings.Builder
	want.WriteString(prose + marker + "\n| Key | Default | Meaning |\n|---|---|---|\n")
	for _, definition := range Definitions {
		value, meaning := "", definition.Description
		if definition.Default != "" {
			value = "`" + definition.Default + "`"
		}
		if definition.Env != "" {
			meaning += " Variable: `" + definition.Env + "`."
		}
		fmt.Fprintf(&want, "| `%s` | %s | %s |\n", definition.Key, value, meaning)
	}
	if *update {
		if err := os.WriteFile(page, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(current) != want.String() {
		t.Fatal("docs/settings.md is out of date; run `make generate`")
	}
}
