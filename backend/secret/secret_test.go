package secret

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"transom/backend/event"
)

const testKey = "sk-or-v1-4f9a0c7d2e6b81535s"

// knowing makes keys the only known ones for a test.
func knowing(t testing.TB, keys ...string) {
	forget := func() { known.Store(nil); modelKeys.Store(nil) }
	forget()
	t.Cleanup(forget)
	for _, key := range keys {
		Learn(key)
	}
}

func matcherOf(t rapid.TB, text string) *Matcher {
	matcher, err := NewMatcher(text)
	if err != nil {
		t.Fatal(err)
	}
	return matcher
}

func TestDummyKeysMangleNothing(t *testing.T) {
	dummies := []string{
		"", " ", "x", "test", "ollama", "EMPTY", "sk-1234", "lm-studio", "not-needed", "NOT_NEEDED", "sk-no-key-required", "test-key",
		"anything", "Whatever", "password", "placeholder", "your-api-key-here", "token-abc123", "12345678", "sk-xxxxxxxxxxxx", "--------",
	}
	knowing(t, dummies...)
	if text := strings.Join(dummies, " "); Scrub(text) != text {
		t.Fatalf("got %q", Scrub(text))
	}
}

func TestAKeyIsKnownHoweverItWasGiven(t *testing.T) {
	for given, key := range map[string]string{
		testKey + "\r\n": testKey, "Bearer " + testKey: testKey, "“" + testKey + "”": testKey, "\uFEFF" + testKey: testKey,
		"hunter2hunter2": "hunter2hunter2", "sk-test-secret-key": "sk-test-secret-key", "qwhzkvmrpxlcjdgs": "qwhzkvmrpxlcjdgs",
	} {
		knowing(t, given)
		if got := Scrub("a " + key + " b"); got != "a "+HiddenKey+" b" {
			t.Errorf("with %q: got %q", given, got)
		}
	}
}

func TestEnvironLeavesOutKeys(t *testing.T) {
	knowing(t, testKey, "ollama")
	t.Setenv("OPENAI_API_KEY", "ollama")
	t.Setenv("MY_HEADER", "Authorization: Bearer "+testKey)
	t.Setenv("MY_SERVER", "ollama")
	environ := Environ()
	if all := strings.Join(environ, "\n"); strings.Contains(all, "OPENAI_API_KEY") || strings.Contains(all, "MY_HEADER") || !slices.Contains(environ, "MY_SERVER=ollama") {
		t.Fatal("the wrong variables were left out")
	}
}

func TestTheUsersOwnProgramsKeepTheTokensOfOtherServices(t *testing.T) {
	const variable = "GITHUB_TOKEN=ghp_7Hq2mZ9xW4pL8vN3"
	knowing(t)
	LearnToken("ghp_7Hq2mZ9xW4pL8vN3")
	t.Setenv("GITHUB_TOKEN", "ghp_7Hq2mZ9xW4pL8vN3")
	if !slices.Contains(Environ(), variable) || slices.Contains(WithoutKeys(Environ()), variable) {
		t.Fatal("the token must reach a terminal, and no command of the agent's")
	}
}

func TestTextFindsEveryForm(t *testing.T) {
	const pem = "-----BEGIN KEY-----\nMIIEvQIBADANBgkqhkiG9w0B\nAQEFAASCBKcwggSjAgEAAoIB\n"
	for _, c := range []struct{ name, secret, text, want string }{
		{"twice", "hunter2hunter2", "hunter2hunter2, hunter2hunter2!", "#, #!"},
		{"escaped", `pa"ss\wö/rd<1>`, `{"a":"pa\"ss\\w\u00F6\/rd\u003c1>\n"}`, `{"a":"#\n"}`},
		{"escaped twice", `pa"ss\word`, `"\"pa\\\"ss\\\\word\""`, `"\"#\""`},
		{"surrogates", "pass🔑word", `x pass\ud83d\udd11word`, "x #"},
		{"in a URL", "p@ss/w+rd=1", "https://u:p%40ss%2Fw%2Brd%3D1@host", "https://u:#@host"},
		{"coloured by grep", testKey, "\x1b[1msk-or\x1b[m\x1b[K" + testKey[5:] + "\x1b[0m", "\x1b[1m#\x1b[0m"},
		{"cut by a title", testKey, "Run curl " + testKey[:14] + "…", "Run curl #…"},
		{"cut by a preview", testKey, testKey[:12] + "\n[… Cut here. …]\n" + testKey[15:] + " end", "#\n[… Cut here. …]\n# end"},
		{"cut by a snip", testKey, testKey[:12] + "\n[snipped: 9 bytes]\n" + testKey[15:], "#\n[snipped: 9 bytes]\n#"},
		{"a beginning that is not cut", testKey, testKey[:14] + " and sk-or…", testKey[:14] + " and sk-or…"},
		{"lines", pem, strings.ReplaceAll(pem, "\n", "\r\n"), "#\r\n"},
		{"lines of a diff", pem, "+MIIEvQIBADANBgkqhkiG9w0B\n+AQEFAASCBKcwggSjAgEAAoIB\n", "+#\n+#\n"},
		{"broken escapes", testKey, "\\u12 \\ud83d \x1b[ \\", "\\u12 \\ud83d \x1b[ \\"},
	} {
		got, count := matcherOf(t, c.secret).Text(c.text)
		if got != strings.ReplaceAll(c.want, "#", Redacted) || count != strings.Count(c.want, "#") {
			t.Errorf("%s: got %q, %d times", c.name, got, count)
		}
	}
}

func TestMatcherRefusesWhatWouldDoHarm(t *testing.T) {
	for text, want := range map[string]string{"short" + strings.Repeat(" ", MinLength): "fewer than 8", "密码密码密码": "fewer than 8", "REDACTED": "placeholder", strings.Repeat("a", MaxLength+1): "over 64 KB"} {
		if _, err := NewMatcher(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPayloadKeepsStructureAndItsOriginal(t *testing.T) {
	const word = "cancelled"
	matcher := matcherOf(t, word)
	result := func(text string) event.ToolResult {
		return event.ToolResult{CallID: word, Outcome: word, Content: text, Display: event.Display{Diff: &event.Diff{Unified: "+" + text}}}
	}
	changed := func(text string) event.FilesChanged {
		return event.FilesChanged{Changes: event.ChangeSet{Manifest: word, Files: []event.ChangedFile{{Path: "a"}, {Path: text}}}}
	}
	given := []event.Payload{result(word), changed(word), event.EditStarted{Path: word, Before: word}, event.AssistantMessage{Reasoning: word, Replay: []byte(`{"text":"cancelled"}`)}}
	wanted := []event.Payload{result(Redacted), changed(Redacted), given[2], event.AssistantMessage{Reasoning: Redacted}}
	for i, payload := range given {
		if got, _ := matcher.Payload(payload); !reflect.DeepEqual(got, wanted[i]) {
			t.Errorf("got %+v, want %+v", got, wanted[i])
		}
	}
	if !reflect.DeepEqual(given[:2], []event.Payload{result(word), changed(word)}) {
		t.Error("the originals changed")
	}
}

func TestArgumentsStayJSON(t *testing.T) {
	for _, c := range []struct{ secret, arguments, want string }{
		{"4111111111111111", `{"card":4111111111111111}`, `{"redacted":"#"}`},
		{`one","b":"two`, `{"a":"one","b":"two"}`, `{"a":"#"}`},
		{"nabcdefgh", `{"a":"x\nabcdefgh","b":"nabcdefgh"}`, `{"redacted":"#"}`},
		{"hunter2hunter2", `{"cut": "hunter2hunter2`, `{"cut": "#`},
	} {
		if got, _ := matcherOf(t, c.secret).arguments(c.arguments); got != strings.ReplaceAll(c.want, "#", Redacted) {
			t.Errorf("%s: got %s", c.arguments, got)
		}
	}
}

func TestJSONInsideJSONStaysValid(t *testing.T) {
	awkward := []rune("ab\"\\/<&é🔑\t:,{")
	rapid.Check(t, func(t *rapid.T) {
		text := "S" + rapid.StringOfN(rapid.RuneFrom(awkward), MinLength, 20, -1).Draw(t, "secret") + "E"
		around := rapid.StringOf(rapid.RuneFrom(awkward[:2])).Draw(t, "around")
		message := func(text string) string {
			arguments, _ := json.Marshal(map[string]string{"content": around + text + around})
			return `,{"role":"assistant","content":` + quote(text) + `,"arguments":` + quote(string(arguments)) + "}"
		}
		if got, count := matcherOf(t, text).JSON(message(text)); got != message(Redacted) || count != 2 {
			t.Fatalf("got %s, %d times", got, count)
		}
	})
}

func TestAStreamShowsNoKeyHoweverItIsSplit(t *testing.T) {
	knowing(t, testKey, "AIzaSyD-9tSrke72PouQ")
	parts := rapid.SampledFrom([]string{testKey, "AIzaSyD-9tSrke72PouQ", "s", "sk-or", "A", " ", "é"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(parts).Draw(t, "parts"), "")
		var shown strings.Builder
		writer := NewWriter(&shown)
		for rest := text; rest != ""; {
			size := rapid.IntRange(1, len(rest)).Draw(t, "size")
			_, _ = writer.Write([]byte(rest[:size]))
			rest = rest[size:]
		}
		_ = writer.Flush()
		got, want := strings.Split(shown.String(), HiddenKey), strings.Split(Scrub(text), HiddenKey)
		same := slices.EqualFunc(got, want, func(got, want string) bool { return strings.HasPrefix(got, want) && len(got) <= len(want)+harmless })
		if !same || got[len(got)-1] != want[len(want)-1] {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAStreamDelaysNoOrdinaryText(t *testing.T) {
	knowing(t, testKey)
	var stream Stream
	for _, piece := range []string{"Two files", " at risk", "-", "free prices"} {
		if got := stream.Next(piece); got != piece {
			t.Fatalf("got %q, want %q", got, piece)
		}
	}
}

// BenchmarkScrubStep scrubs a step's events: a call that writes 4 KB, and a result of 16 KB.
func BenchmarkScrubStep(b *testing.B) {
	knowing(b, testKey, "AIzaSyD-9tSrke72PouQ")
	const line = "\tif sums[i] != \"skip\" { total += prices[i] }\n"
	reply := event.AssistantMessage{Calls: []event.ToolCall{{Arguments: `{"content":` + quote(strings.Repeat(line, 4096/len(line))) + "}"}}}
	result := event.ToolResult{Content: strings.Repeat(line, 16384/len(line))}
	for b.Loop() {
		ScrubPayload(reply)
		ScrubPayload(result)
	}
}
