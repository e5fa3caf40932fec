package knowledge

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

var rewrite = flag.Bool("update", false, "rewrite docs/schemas")

func TestThePublishedSchemasAreCurrent(t *testing.T) {
	t.Parallel()
	for _, f := range formats {
		published := filepath.Join("../../docs/schemas", f.schemaFile())
		if *rewrite {
			must(0, os.WriteFile(published, []byte(f.schema()), 0o666))
		}
		if text, _ := os.ReadFile(published); string(text) != f.schema() {
			t.Errorf("%s is out of date; run `make generate`", published)
		}
	}
}

// The fixture is never written again: a release that fails here can't read what users have.
func TestFormat1IsStillReadAndFitsItsSchemas(t *testing.T) {
	t.Parallel()
	s := shop(t)
	logged := s.get(auditFile)
	must(0, s.Notice())
	d := must(s.Dossier("round-totals"))
	if len(s.Check()) > 0 || d.Ready() != nil || s.get(auditFile) != logged || d.Steps[0].Reviews[0].Findings[0].Line != 7 || d.Verification.Results[0].State != InvariantVerified {
		t.Errorf("%v, %v, %+v", s.Check(), d.Ready(), d)
	}
	if again := must(s.Approve(User, d.ID, d.Digest)); again.Revision != d.Task.Revision {
		t.Errorf("approving it again changed it: %+v", again)
	}
	fits := func(f format, text string) error {
		var schema jsonschema.Schema
		var value any
		must(0, json.Unmarshal([]byte(f.schema()), &schema))
		must(0, json.Unmarshal([]byte(text), &value))
		return must(schema.Resolve(nil)).Validate(value)
	}
	files, _ := s.files()
	kinds := map[string]bool{"audit": fits(formats[len(formats)-1], strings.Split(logged, "\n")[0]) == nil}
	for _, name := range append(files, registryFile) {
		if err := fits(formatOf(name), s.get(name)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		kinds[formatOf(name).name] = true
	}
	if slices.ContainsFunc(formats, func(f format) bool { return !kinds[f.name] }) || fits(formatOf("rules/a.json"), `{"text": "a", "status": "on"}`) == nil {
		t.Error(kinds)
	}
}

func TestAFilePointsToACopyOfItsSchema(t *testing.T) {
	t.Parallel()
	s := planned(t)
	must(s.AddReview(User, greet, "test", StepReview{Verdict: ReviewApproved}))
	files, _ := s.files()
	for _, name := range append(files, registryFile) {
		var header map[string]any
		must(0, json.Unmarshal([]byte(s.get(name)), &header))
		if copied := s.get(filepath.Join(filepath.Dir(name), header["$schema"].(string))); copied != formatOf(name).schema() {
			t.Errorf("%s points to %s", name, copied)
		}
	}
}
