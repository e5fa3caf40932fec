package unsaved

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCopiesAreExactAndBelongToOneProject(t *testing.T) {
	home := t.TempDir()
	copies := Of(home, "/shop")
	kept := UnsavedCopy{Path: "../a b/.env", Text: "KEY=sk-proj-0123456789abcdefghijklmnop\r\x00<好>\n", Version: "v"}
	for _, err := range []error{copies.Keep(UnsavedCopy{Path: kept.Path}), copies.Keep(kept), copies.Drop("never kept")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Of(home, "/shop").List(); err != nil || !slices.Equal(got, []UnsavedCopy{kept}) {
		t.Fatalf("got %q, %v", got, err)
	}
	if got, err := Of(home, "/other").List(); err != nil || len(got) != 0 {
		t.Fatalf("another project got %q, %v", got, err)
	}
	err := copies.Drop(kept.Path)
	if left, _ := os.ReadDir(copies.dir); err != nil || len(left) != 0 {
		t.Fatalf("%v is left, %v", left, err)
	}
}

func TestADamagedCopyIsSetAsideAndCostsNoOther(t *testing.T) {
	copies := Of(t.TempDir(), "/shop")
	if err := copies.Keep(UnsavedCopy{Path: "a"}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(copies.fileOf("b"), []byte(`{"path":"b","te`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := copies.List(); len(got) != 1 || err == nil || !strings.Contains(err.Error(), ".damaged") {
		t.Fatalf("got %q, %v", got, err)
	}
	if _, err := copies.List(); err != nil {
		t.Fatalf("it is reported again: %v", err)
	}
}

func TestAFailureToKeepNamesTheFile(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "unsaved"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Of(home, "/shop").Keep(UnsavedCopy{Path: "cart.go"}); err == nil || !strings.Contains(err.Error(), "cart.go") {
		t.Fatalf("got %v", err)
	}
}
