package cli

import (
	"reflect"
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
)

func TestATypedYesMayNameHunksOrAskForARule(t *testing.T) {
	request := event.PermissionRequested{CallID: "c", Suggested: []string{"edit(src/**)"}, Intent: event.Intent{Diff: &event.Diff{Unified: "@@ -1 +1 @@\n-a\n+@@\n@@ -9 +9 @@\n-b\n"}}}
	for line, want := range map[string]engine.Consent{
		"Y":        {CallID: "c"},
		"yes 1, 2": {CallID: "c", Hunks: []int{0, 1}},
		"always":   {CallID: "c", Rules: request.Suggested, Layer: config.LayerProject},
	} {
		if got, allowed := consentIn(line, request); !allowed || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", line, got, allowed)
		}
	}
	for _, line := range []string{"", "n", "yes but later", "always use tabs", "1"} {
		if _, allowed := consentIn(line, request); allowed {
			t.Errorf("%q allows the call", line)
		}
	}
	if prompt := permissionPrompt(request); !strings.Contains(prompt, "of the 2 hunks") || !strings.Contains(prompt, "edit(src/**)") {
		t.Errorf("the prompt is %q", prompt)
	}
}
