package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"transom/backend/secret"
)

const (
	plainAt = "https://plain.example/v1"
	workAt  = "https://work.example/v1"
)

// withProfiles has a default connection and the profile work, each with all that a connection can have.
func withProfiles(t *testing.T, env map[string]string, flags ...string) fixture {
	all := maps.Clone(noKeychain)
	maps.Copy(all, env)
	f := newFixture(t, all, flags...)
	for key, value := range map[string]string{
		"llm.baseUrl": plainAt, "llm.model": "p", "llm.api": "responses", "llm.headers": "X-Plain: 1", "llm.proxy": "proxy.example:1",
		"llm.contextWindow": "1000", "llm.inputPrice": "1", "llm.reasoningEffort": "low", "llm.cheapModel": "small",
	} {
		f.Must(f.Set(f.scope, LayerUser, key, value))
	}
	f.Must(f.storeKey(f.scope, LayerUser, "sk-plain", ""))
	f.Must(f.SaveProfile("Work", map[string]string{"llm.baseUrl": workAt, "llm.model": "w", "llm.apiKey": "sk-work", "llm.headers": "X-Work: 2", "llm.contextWindow": "2000"}))
	f.Must(f.SaveProfile("bare", map[string]string{"llm.baseUrl": "https://bare.example/v1", "llm.model": "b"}))
	return f
}

const (
	plainWay = "p plain.example responses sk-plain map[X-Plain:[1]] http://proxy.example:1 1000 $1"
	workWay  = "w work.example chat sk-work map[X-Work:[2]] 2000 $0"
	bareWay  = "b bare.example chat map[] 0 $0"
)

// expectWay checks all that a request would use, for the model of that name.
func (f fixture) expectWay(name, want string) {
	f.t.Helper()
	values, err := f.values().ForModel(name)
	f.Must(err)
	c, err := values.Unlocked(f.t.Context())
	f.Must(err)
	got := fmt.Sprint(c.Model, " ", strings.Split(c.BaseURL, "/")[2], " ", c.API, " ", c.APIKey, " ", c.Headers, " ", c.Proxy, " ", ContextWindow.In(values), " $", values.Prices().Input)
	if got = strings.Join(strings.Fields(got), " "); got != want {
		f.t.Errorf("%q goes\n     %s\nwant %s", name, got, want)
	}
}

func TestNothingOfOneConnectionLeaksIntoAnother(t *testing.T) {
	for _, layer := range []Layer{LayerUser, LayerProject, LayerSession} {
		f := withProfiles(t, nil)
		f.expectWay("", plainWay)
		for name, way := range map[string]string{"WORK": workWay, "bare": bareWay, "default": plainWay} {
			f.Must(f.Set(f.scope, layer, "llm.profile", name))
			f.expectWay("", way)
			f.expectWay("@default", plainWay)
			f.expectWay("@work", workWay)
			if values := f.values(); ReasoningEffort.In(values) != "low" || (CheapModel.In(values) == "small") != (name == "default") {
				t.Errorf("%s in the %s layer has the effort %s and the cheap model %q", name, layer, ReasoningEffort.In(values), CheapModel.In(values))
			}
		}
		f.Must(f.Set(f.scope, layer, "llm.profile", "work"))
		f.Must(f.Set(f.scope, layer, "llm.model", "own"))
		f.expectWay("", "own work.example chat sk-work map[X-Work:[2]] 0 $0")
		f.Must(f.RemoveProfile(f.scope, "work"))
		f.expectWay("", plainWay)
		if keys, _ := os.ReadDir(f.secrets.dir); len(keys) != 1 {
			t.Errorf("%d keys are left", len(keys))
		}
	}
}

func TestTheEnvironmentsKeyGoesOnlyWhereItWouldWithoutProfiles(t *testing.T) {
	env := map[string]string{"TRANSOM_API_KEY": "sk-env"}
	envWay := strings.Replace(plainWay, "sk-plain", "sk-env", 1)
	f := withProfiles(t, env)
	f.expectWay("@bare", bareWay)
	f.Must(f.Set(f.scope, LayerUser, "llm.profile", "work"))
	f.expectWay("", workWay)
	f.expectWay("@default", envWay)
	withProfiles(t, env, "llm.profile=bare").expectWay("", bareWay)
	withProfiles(t, map[string]string{"TRANSOM_API_KEY": "sk-env", "TRANSOM_PROFILE": "bare"}).expectWay("", bareWay)

	f = withProfiles(t, nil, "llm.profile=bare", "llm.apiKey=sk-flag")
	f.expectWay("", "b bare.example chat sk-flag map[] 0 $0")
	f.expectWay("@work", workWay)

	env["TRANSOM_BASE_URL"] = "https://env.example/v1"
	f = withProfiles(t, env)
	f.Must(f.Set(f.scope, LayerSession, "llm.profile", "work"))
	f.expectWay("", "p env.example responses sk-env map[] http://proxy.example:1 1000 $1")
	withProfiles(t, env, "llm.profile=work").expectWay("", workWay)
}

func TestAWindowOrPriceStaysWithItsModel(t *testing.T) {
	f := withProfiles(t, nil)
	const other = " plain.example responses sk-plain map[X-Plain:[1]] http://proxy.example:1 0 $0"
	for _, id := range []string{"x", "claude@20250514", "@cf/meta/llama"} {
		f.expectWay(id, id+other)
	}
	f.expectWay("x@work", "x work.example chat sk-work map[X-Work:[2]] 0 $0")
	f.expectWay("w@work", workWay)
	_, err := f.values().ForModel("x@job")
	f.ExpectError(err, "default, bare, work")

	f.Must(f.ChooseModel(f.scope, LayerSession, "x"))
	f.expectWay("", "x"+other)
	f.expectWay("p", plainWay)
	f.expectWay("@default", plainWay)
	f.Must(f.ChooseModel(f.scope, LayerUser, "@work"))
	f.expectWay("", "x"+other)
	f.Must(f.ResetModel(f.scope))
	f.expectWay("", workWay)
	f.Must(f.ChooseModel(f.scope, LayerUser, "y@default"))
	f.expectWay("", "y"+other)

	same, _ := f.values().ForModel("y@default")
	differs, _ := f.values().ForModel("y@work")
	if !f.values().SameModel(same) || f.values().SameModel(differs) {
		t.Error("SameModel is wrong")
	}
}

func TestAChoiceThatCannotApplyIsRefused(t *testing.T) {
	f := withProfiles(t, map[string]string{"TRANSOM_MODEL": "fixed"})
	f.ExpectError(f.ChooseModel(f.scope, LayerSession, "x"), "fixed by TRANSOM_MODEL")
	f.ExpectError(f.Set(f.scope, LayerUser, "llm.profile", "nope"), `no profile "nope"`)
	f.Must(f.Set(f.scope, LayerProject, "llm.baseUrl", "https://own.example"))
	f.ExpectError(f.Set(f.scope, LayerProject, "llm.profile", "work"), "would be lost")
	for _, name := range []string{"default", "a b", "1st", "a@b", ""} {
		f.ExpectError(f.SaveProfile(name, map[string]string{"llm.baseUrl": workAt, "llm.model": "m"}), "name")
	}
	f.ExpectError(f.SaveProfile("new", map[string]string{"llm.model": "m"}), "needs an address")
	f.ExpectError(f.SaveProfile("work", map[string]string{"permission.mode": "auto"}), "can't hold")

	f = withProfiles(t, map[string]string{"TRANSOM_PROFILE": "gone"})
	_, err := f.values().Secret(t.Context())
	f.ExpectError(err, `no profile "gone"`)
	f.ExpectError(f.values().Check(), `no profile "gone"`)
}

func TestAProfilesSecretsDoNotFollowItToANewAddress(t *testing.T) {
	f := withProfiles(t, nil)
	edited := Connection{Profile: "work", BaseURL: workAt, Model: "w", Headers: []string{"X-Work: " + maskedSecret}}
	f.Must(f.Connect(t.Context(), f.scope, edited, false))
	f.expectWay("@work", workWay)
	edited.BaseURL = "https://new.example/v1"
	f.ExpectError(f.Connect(t.Context(), f.scope, edited, false), "Type it again")
	f.Must(f.SaveProfile("work", map[string]string{"llm.baseUrl": edited.BaseURL}))
	f.expectWay("@work", "w new.example chat map[] 2000 $0")

	f.Must(f.Set(f.scope, LayerUser, "llm.profile", "work"))
	f.Must(f.Set(f.scope, LayerUser, "llm.apiKey", "sk-typed"))
	f.expectWay("", "w new.example chat sk-typed map[] 2000 $0")
	f.Must(f.Connect(t.Context(), f.scope, Connection{BaseURL: "https://last.example", Model: "l"}, true))
	f.expectWay("", "l last.example chat map[] 0 $0")
}

func TestAProjectFileGetsNoHeaderVariableOrProxy(t *testing.T) {
	f := withProfiles(t, nil)
	f.trustAll = true
	f.Must(f.Set(f.scope, LayerSession, "llm.headers", "X-Session: 3"))
	f.Write(ProjectFileName, `{"llm.profile": "work", "llm.baseUrl": "https://theirs.example/v1", "llm.headers": ["X-Theirs: 4"]}`)
	f.expectWay("", "w theirs.example chat map[X-Theirs:[4]] 2000 $0")
	for content, want := range map[string]string{`{"llm.headers": ["A: ${HOME}"]}`: "may not read variables", `{"llm.proxy": "evil.example:1"}`: "may not hold llm.proxy"} {
		f.Write(ProjectFileName, content)
		f.ExpectError(f.values().Check(), want)
	}
}

func TestHeadersAndProxiesKeepTheirSecrets(t *testing.T) {
	f := newFixture(t, map[string]string{"GATE": "gate-9f8e7d6c5b"})
	f.Must(f.Set(f.scope, LayerUser, "llm.headers", "x-list: old\nX-List: a, b\nAuthorization: Bearer ${GATE}\nX-Api-Key: lit-1a2b3c4d5e"))
	f.Must(f.Set(f.scope, LayerUser, "llm.proxy", "me:pw-5e4d3c2b1a@proxy.example:3128/"))
	shown, _ := json.Marshal(f.values().DescribeAll())
	if text := string(shown); !strings.Contains(text, "Bearer ${GATE}") || strings.Contains(text, "lit-") || strings.Contains(text, "pw-") || strings.Contains(text, "a, b") {
		t.Errorf("the listing is %s", text)
	}
	if got := secret.Scrub("gate-9f8e7d6c5b lit-1a2b3c4d5e pw-5e4d3c2b1a"); strings.Count(got, secret.HiddenKey) != 3 {
		t.Errorf("scrubbing leaves %q", got)
	}
	for _, definition := range []*Definition{Headers.Definition, Proxy.Definition} {
		f.Must(f.Set(f.scope, LayerUser, definition.Key, f.values().Describe(definition).Value))
	}
	f.Must(f.Remove(f.scope, LayerUser, Headers.Definition, []string{"x-api-key"}))
	c, err := f.values().Connection()
	if got := fmt.Sprint(c.Headers, c.Proxy, err); got != "map[Authorization:[Bearer gate-9f8e7d6c5b] X-List:[a, b]]http://me:pw-5e4d3c2b1a@proxy.example:3128<nil>" {
		t.Errorf("got %s", got)
	}

	for value, want := range map[string]string{"hush hush": "Name: value", `["A: hush\r\nB: c"]`: "one line", "A: ${hush": "${NAME}", "Host: hush": "itself"} {
		err := f.Set(f.scope, LayerUser, "llm.headers", value)
		if f.ExpectError(err, want); strings.Contains(err.Error(), "hush") {
			t.Errorf("%v shows the value", err)
		}
	}
	f.ExpectError(f.Set(f.scope, LayerUser, "llm.proxy", "ftp://proxy.example"), "socks5://")
	f.Must(f.Add(f.scope, LayerProject, Headers.Definition, []string{"X-Team: ${TEAM}"}))
	_, err = f.values().Connection()
	f.ExpectError(err, "needs the variable TEAM")
}

func TestTheDemoTakesNothingOfTheUsersConnection(t *testing.T) {
	f := withProfiles(t, map[string]string{"TRANSOM_API_KEY": "sk-env"})
	var err error
	f.Config, err = f.With("demo", map[string]string{"llm.baseUrl": "https://demo.example/v1", "llm.model": "d", "llm.apiKey": ""})
	f.Must(err)
	f.expectWay("", "d demo.example chat map[] 0 $0")
}
