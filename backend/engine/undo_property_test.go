package engine_test

import (
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/undo"
)

// Few names, so that files, folders and links keep taking each other's places.
var anyPath = rapid.SampledFrom([]string{"a", "b", "d", "d/a", "d/e", "d/e/f", "é x"})

func anyCall(t *rapid.T) scripted.Call {
	path, other, word := anyPath.Draw(t, "path"), anyPath.Draw(t, "other"), rapid.SampledFrom([]string{"one", "two", "three"}).Draw(t, "word")
	shell := func(format string) scripted.Call {
		return running(fmt.Sprintf(format+" #%[1]s%[2]s%[3]s", "'"+path+"'", "'"+other+"'", word))
	}
	return rapid.SampledFrom([]scripted.Call{
		writing(path, word+"\nwritten\n"), patching(path, word, word+" patched"),
		shell("rm -rf %[1]s"), shell("mv %[1]s %[2]s"), shell("cp -R %[1]s %[2]s"), shell("sed -i.bak s/%[3]s/sed/ %[1]s"),
		shell("chmod 700 %[1]s"), shell("chmod 555 %[1]s"), shell("chmod u+w,g-r %[1]s"),
		shell("ln -sfn %[2]s %[1]s"), shell("rm -rf %[1]s; ln -s %[2]s %[1]s"), shell("mkdir -p %[1]s"), shell("rm -f %[1]s; mkdir -p %[1]s/e"),
		shell(`printf '\000\377%[3]s' > %[1]s`), shell("rm -rf %[1]s; echo %[3]s > %[1]s"), shell("echo %[3]s >> %[1]s"), shell(": > %[1]s"),
	}).Draw(t, "call")
}

// traveller is a user who knows how the project stood before each request and each rewind.
type traveller struct {
	*rig
	beforeStep   []string
	beforeRewind map[int64]string
}

func (v *traveller) ask(t *rapid.T) {
	before := v.picture()
	v.work("go on", rapid.SliceOfN(rapid.Custom(anyCall), 1, 4).Draw(t, "calls")...)
	v.beforeStep = append(v.beforeStep, before, v.picture())
}

func (v *traveller) travel(t *rapid.T, request undo.RewindRequest, want string) {
	before := v.picture()
	// A command may change more than its text tells, which is uncertain. But with nobody else at work, nothing can conflict.
	request.Force = true
	plan, err := v.Rewind(t.Context(), v.session, request)
	conflicts := slices.ContainsFunc(plan.Files, func(file undo.RewindFile) bool { return file.Doubt == undo.Conflict || file.Merged })
	if got := v.picture(); err != nil || got != want || conflicts {
		t.Fatalf("%+v (%s; %v) led from%s\nto%s\nand not to%s", request, fates(plan), err, before, got, want)
	}
	if plan.EventID != 0 {
		v.beforeRewind[plan.EventID] = before
	}
}

func TestAnyChangesAndRewindsRestoreTheTreeByteForByte(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.nofailfile": "true"} {
		if setting := flag.Lookup(name); setting.Value.String() == setting.DefValue {
			_ = flag.Set(name, value)
			defer func() { _ = flag.Set(name, setting.DefValue) }()
		}
	}
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		v := &traveller{beforeRewind: map[int64]string{}, rig: newRig(outer, map[string]string{
			"a": "one\ntwo\nthree\n", "b": "\uFEFFone\r\ntwo\r\n", "d/a": "caf\xe9 one\n", "d/e/f": "three",
		})}
		t.Cleanup(func() {
			v.Close()
			_ = exec.Command("chmod", "-R", "u+rwx", v.Root()).Run()
		})
		v.ask(t)
		for range rapid.IntRange(6, 14).Draw(t, "turns") {
			switch turn := rapid.IntRange(0, 4).Draw(t, "turn"); {
			case turn == 0 && len(v.beforeRewind) > 0:
				id := rapid.SampledFrom(slices.Sorted(maps.Keys(v.beforeRewind))).Draw(t, "rewind")
				v.travel(t, undo.RewindRequest{Undoes: id}, v.beforeRewind[id])
			case turn <= 2:
				step := rapid.IntRange(1, len(v.beforeStep)).Draw(t, "step")
				v.travel(t, undo.RewindRequest{Step: step, Files: true, Conversation: rapid.Bool().Draw(t, "conversation")}, v.beforeStep[step-1])
			default:
				v.ask(t)
			}
		}
		v.travel(t, undo.RewindRequest{Step: 1, Files: true}, v.beforeStep[0])
		if left := v.reviewed(); left != "" {
			t.Fatalf("the review still has %s", left)
		}
	})
}

func TestUndoingHunksInAnyOrderRestoresTheBytes(t *testing.T) {
	for _, form := range []struct{ name, before string }{
		{"CRLF with a BOM", "\uFEFFa\r\n\r\nb\r\n\r\n\r\nc\r\nd"},
		{"mixed ends", "a\n\r\nb\r\n\n\nc\r\nd\n"},
		{"Latin-1", "a caf\xe9\n\nb\n\n\nc\nd\n"},
		{"CR", "a\r\rb\r\r\rc\rd\r"},
		{"UTF-16", "\xff\xfea\x00\n\x00\n\x00b\x00\n\x00\n\x00\n\x00c\x00\n\x00d\x00\n\x00"},
	} {
		t.Run(form.name, func(t *testing.T) {
			r := newRig(t, map[string]string{"f": form.before})
			r.work("edit", patching("f", "\n\nb\n\n", "\n\nb\n"), patching("f", "d", "d\ne"), use("file_patch", args{"path": "f", "search": "a", "replace": "top\nz", "all": true}))
			edited, hunks := r.picture(), r.fileReview("f").Hunks
			equal(t, len(hunks), 3)
			for _, order := range [][]int{{0, 1, 2}, {2, 0, 1}, {1, 2, 0}} {
				for _, i := range order {
					r.verdict(event.ReviewUndo, "f", hunks[i].ID)
				}
				r.Expect("f", form.before)
				equal(t, r.reviewed(), "")
				for range order {
					r.verdict(event.ReviewRedo, "")
				}
				equal(t, r.picture(), edited)
			}
		})
	}
}
