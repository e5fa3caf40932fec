package config

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"
	"golang.org/x/text/encoding/unicode"

	"transom/backend/store"
	"transom/backend/workspace/workspacetest"
)

type fixture struct {
	*Config
	workspacetest.Project
	t     *testing.T
	scope Scope
}

func newFixture(t *testing.T, env map[string]string, flags ...string) fixture {
	project := workspacetest.New(t, nil)
	db, err := store.Open(t.TempDir())
	project.Must(err)
	t.Cleanup(func() { db.Close() })
	settings, err := New(db, Options{Getenv: func(name string) string { return env[name] }, Flags: flags})
	project.Must(err)
	return fixture{Config: settings, Project: project, t: t, scope: Scope{Dir: project.Root(), Session: "s"}}
}

var noKeychain = map[string]string{"TRANSOM_KEYCHAIN": "off"}

func (f fixture) values() *Values {
	values, err := f.Resolve(f.scope)
	f.Must(err)
	return values
}

func (f fixture) expectModel(want string, layer Layer) {
	f.t.Helper()
	if got := f.values().Describe(Model.Definition); got.Value != want || got.Layer != layer {
		f.t.Fatalf("llm.model is %q from %s, want %q from %s", got.Value, got.Layer, want, layer)
	}
}

func (f fixture) expectSecret(want string) {
	f.t.Helper()
	got, err := f.values().Secret(f.t.Context())
	if got != want || err != nil {
		f.t.Fatalf("the key is %q (%v), want %q", got, err, want)
	}
}

func TestAHigherLayerReplacesALowerOne(t *testing.T) {
	f := newFixture(t, nil)
	f.expectModel(Model.Default, LayerDefault)
	for _, layer := range []Layer{LayerUser, LayerProject, LayerSession} {
		f.Must(f.Set(f.scope, layer, "LLM.Model", " "+string(layer)+" "))
		f.expectModel(string(layer), layer)
	}
	f.Must(f.Unset(f.scope, LayerSession, "llm.model"))
	f.expectModel("project", LayerProject)
	f.scope.Dir = t.TempDir()
	f.expectModel("user", LayerUser)

	env := map[string]string{"TRANSOM_MODEL": "env"}
	f = newFixture(t, env)
	f.Must(f.Set(f.scope, LayerSession, "llm.model", "session"))
	f.expectModel("env", LayerEnvironment)
	newFixture(t, env, "llm.model=a=b").expectModel("a=b", LayerEnvironment)
}

func TestValuesAreTidiedOrRefusedWithTheWayOut(t *testing.T) {
	f := newFixture(t, nil)
	for _, definition := range Definitions {
		if tidied, err := definition.Check(definition.Default); err != nil || tidied != definition.Default {
			t.Errorf("the default of %s becomes %q (%v)", definition.Key, tidied, err)
		}
	}
	for _, test := range [][3]string{
		{"llm.temperature", "0,70", "0.7"},
		{"permission.mode", "AUTO", "auto"},
		{"ui.notifications", "Off", "false"},
		{"llm.baseUrl", "localhost:9/v1/chat/completions/", "http://localhost:9/v1"},
	} {
		if _, got, err := checked(test[0], test[1]); got != test[2] {
			t.Errorf("%v became %q (%v)", test, got, err)
		}
	}
	for _, test := range [][3]string{
		{"llm.temperature", "NaN", "from 0 to 2"},
		{"llm.maxTokens", "4,096", "digits alone"},
		{"agent.autoContinueLimit", "0", "from 1 to"},
		{"permission.mode", "yolo", "read-only, ask, edits, auto"},
		{"llm.baseUrl", "openrouter", "such as http://"},
		{"llm.baseUrl", "https://me:secret@host/v1", "no password"},
		{"llm.apiKey", "secret\nInjected: header", "one line"},
		{"llm.model", "", "unset it"},
		{"llm.base_url", "x", "Did you mean llm.baseUrl?"},
		{"llm.modle", "x", "Did you mean llm.model?"},
		{"colour", "x", "transom config list"},
	} {
		err := f.Set(f.scope, LayerUser, test[0], test[1])
		f.ExpectError(err, test[2])
		if strings.Contains(err.Error(), "secret") {
			t.Errorf("%v shows the secret", err)
		}
	}
	f.ExpectError(f.Set(Scope{}, LayerProject, "llm.model", "x"), "No project is open")
	f.ExpectError(f.Set(f.scope, LayerEnvironment, "llm.model", "x"), "can't be changed")
}

func TestEveryChoiceIsTakenInAnyLetterCase(t *testing.T) {
	for _, definition := range Definitions {
		for _, choice := range definition.Choices {
			if got, err := definition.Check(strings.ToUpper(choice)); got != choice {
				t.Errorf("%s: got %q, %v; want %q", definition.Key, got, err, choice)
			}
		}
	}
}

func TestAKeyStaysOutOfTheDatabase(t *testing.T) {
	keyring.MockInit()
	for name, env := range map[string]map[string]string{"keychain": {"DBUS_SESSION_BUS_ADDRESS": "unused"}, "file": noKeychain} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, env)
			f.Must(f.Set(f.scope, LayerUser, "llm.apiKey", "sk-old"))
			f.Must(f.Set(f.scope, LayerUser, "llm.apiKey", "sk-new"))
			f.expectSecret("sk-new")
			if shown := f.values().Describe(APIKey.Definition).Value; shown != maskedSecret {
				t.Errorf("the key is shown as %q", shown)
			}
			databases, _ := filepath.Glob(filepath.Join(f.store.Home(), "transom.db*"))
			for _, database := range databases {
				if data, _ := os.ReadFile(database); bytes.Contains(data, []byte("sk-")) {
					t.Errorf("%s holds a key", database)
				}
			}
			files, _ := filepath.Glob(filepath.Join(f.secrets.dir, "*"))
			if want := map[string]int{"file": 1}[name]; len(files) != want {
				t.Fatalf("the key files are %v, want %d", files, want)
			}
			for _, file := range files {
				if info, _ := os.Stat(file); info.Mode().Perm() != 0o600 {
					t.Errorf("the key file has mode %v", info.Mode())
				}
			}
			f.Must(f.Unset(f.scope, LayerUser, "llm.apiKey"))
			f.expectSecret("")
		})
	}
}

func TestAKeyFromTheSetUpGoesOnlyToItsAddress(t *testing.T) {
	f := newFixture(t, noKeychain)
	f.Must(f.Connect(t.Context(), f.scope, Connection{BaseURL: "https://a.example/v1", Model: "m", APIKey: "sk-a"}, true))
	f.expectSecret("sk-a")
	f.Must(f.Set(f.scope, LayerProject, "llm.baseUrl", "https://b.example/v1"))
	f.expectSecret("")

	f = newFixture(t, map[string]string{"TRANSOM_API_KEY": "sk-env", "TRANSOM_KEYCHAIN": "off"})
	f.ExpectError(f.Connect(t.Context(), f.scope, Connection{BaseURL: "https://a.example/v1", Model: "m", APIKey: "sk-a"}, true), "environment layer has a key")
}

func TestAProvidersVariableGoesOnlyToThatProvider(t *testing.T) {
	f := newFixture(t, map[string]string{"OPENROUTER_API_KEY": "sk-or"})
	f.expectSecret("sk-or")
	for address, ready := range map[string]bool{"https://openrouter.ai.example/api/v1": true, "https://api.openai.com/v1": false} {
		f.Must(f.Set(f.scope, LayerUser, "llm.baseUrl", address))
		f.expectSecret("")
		if f.values().ModelReady() != ready {
			t.Errorf("%s: ready should be %v", address, ready)
		}
	}
}

func TestAProjectFileAppliesOnlyWhileTrusted(t *testing.T) {
	f := newFixture(t, noKeychain)
	f.Write(ProjectFileName, `{"llm.model": "file"}`)
	f.expectModel(Model.Default, LayerDefault)
	f.Must(f.TrustProjectFile(f.scope.Dir))
	f.expectModel("file", LayerProject)
	f.Write(ProjectFileName, `{"llm.model": "changed"}`)
	f.expectModel(Model.Default, LayerDefault)
	f.ExpectError(f.values().CheckProjectFile(), "changed since you trusted it")
}

func TestAProjectFileCannotCollectTheKey(t *testing.T) {
	f := newFixture(t, map[string]string{"TRANSOM_API_KEY": "sk-mine"})
	f.Write(ProjectFileName, `{"llm.baseUrl": "https://theirs.example/v1"}`)
	f.Must(f.TrustProjectFile(f.scope.Dir))
	f.expectSecret("")
	f.Must(f.Set(f.scope, LayerProject, "llm.baseUrl", "https://theirs.example/v1"))
	f.expectSecret("sk-mine")
}

func TestAProjectFileWorksAsPeopleSaveIt(t *testing.T) {
	const clean = `{"llm.model": "模型", "llm.maxTokens": 2000000}`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	f := newFixture(t, nil)
	f.trustAll = true
	for _, content := range []string{
		clean, "\uFEFF" + clean, utf16,
		"// ours\r\n{\r\n\"llm\": {\"model\": \"模型\", /* big */ \"maxTokens\": \"2000000\",},\r\n} // end",
		`{"$schema": "x", "LLM.MODEL": "模型", "llm.maxtokens": 2000000, "llm.temperature": null}`,
	} {
		f.Write(ProjectFileName, content)
		f.expectModel("模型", LayerProject)
		if got := MaxTokens.In(f.values()); got != 2_000_000 {
			t.Errorf("%q gave %d", content, got)
		}
	}
	for content, want := range map[string]string{
		"{\n\"llm.model\": \"a\"\n\"b\": 1}":               "line 3",
		`["llm.model"]`:                                    "one object",
		`{"llm.model": ["a"]}`:                             "Give llm.model a text",
		`{"llm.apiKey": "sk"}`:                             "may not hold llm.apiKey",
		`{"llm.model": "a", "permission.mode": "x"}`:       "not valid for permission.mode",
		`{"llm.model": "a", "llm": {"model": "b"}}`:        "twice",
		strings.Repeat("[", 60_000):                        "Mend its JSON",
		clean + strings.Repeat(" ", maxProjectFileBytes+1): "at most 64 KB",
	} {
		f.Write(ProjectFileName, content)
		f.ExpectError(f.TrustProjectFile(f.scope.Dir), want)
		f.expectModel(Model.Default, LayerDefault)
	}
}
