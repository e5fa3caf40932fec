package engine_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/undo"
)

func patching(path, from, to string) scripted.Call {
	return use("file_patch", args{"path": path, "search": from, "replace": to})
}

func writing(path, content string) scripted.Call {
	return use("file_write", args{"path": path, "content": content})
}

func running(command string) scripted.Call { return use("shell", args{"command": command}) }

// work has the agent make calls in one step, and end its run in the next.
func (r *rig) work(request string, calls ...scripted.Call) {
	r.t.Helper()
	r.model.Add(do(calls...), say("Done."))
	r.run(request, event.StatusDone)
	r.Wait(r.session)
}

// picture describes every path of the project, with its mode and its content or target.
func (r *rig) picture() string {
	r.t.Helper()
	var lines []string
	r.Must(filepath.Walk(r.Root(), func(abs string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		content, _ := os.Readlink(abs)
		if info.Mode().IsRegular() {
			data, _ := os.ReadFile(abs)
			content = string(data)
		}
		lines = append(lines, fmt.Sprintf("%q %s %q", strings.TrimPrefix(abs, r.Root()), info.Mode(), content))
		return nil
	}))
	return "\n" + strings.Join(lines, "\n")
}

func filesTo(step int, confirmed ...string) undo.RewindRequest {
	return undo.RewindRequest{Step: step, Files: true, Confirmed: confirmed}
}

func (r *rig) goBack(request undo.RewindRequest) undo.RewindPlan {
	r.t.Helper()
	plan, err := r.Rewind(r.t.Context(), r.session, request)
	r.Must(err)
	return plan
}

// fates sums a plan up, as in "conflict a.txt, restore b.txt".
func fates(plan undo.RewindPlan) string {
	var all []string
	for _, file := range plan.Files {
		fate := string(file.Action)
		if file.Merged {
			fate = "merge"
		}
		if !file.Applies {
			fate = string(file.Doubt)
		}
		all = append(all, fate+" "+file.Path)
	}
	return strings.Join(all, ", ")
}

// reviewed sums the review up, as in "modified a.txt +1 -1 kept".
func (r *rig) reviewed() string {
	r.t.Helper()
	review, err := r.Review(r.t.Context(), r.session)
	r.Must(err)
	var all []string
	for _, file := range review.Files {
		line := fmt.Sprintf("%s %s +%d -%d", file.Kind, file.Path, file.Added, file.Removed)
		if file.Kept {
			line += " kept"
		}
		if file.Uncertain {
			line += " uncertain"
		}
		all = append(all, line)
	}
	return strings.Join(all, ", ")
}

func (r *rig) fileReview(path string) undo.FileReview {
	r.t.Helper()
	review, err := r.ReviewFile(r.session, path)
	r.Must(err)
	return review
}

func (r *rig) verdict(action event.ReviewAction, path string, hunks ...string) {
	r.t.Helper()
	r.Must(r.SettleReview(r.session, undo.ReviewRequest{Action: action, Path: path, Hunks: hunks}))
}

// blamed sums a file's blame up, as in "2-3 step 1".
func (r *rig) blamed(path string) string {
	r.t.Helper()
	spans, err := r.Blame(path)
	r.Must(err)
	var all []string
	for _, span := range spans {
		all = append(all, fmt.Sprintf("%d-%d step %d %s", span.Start, span.End, span.Step, span.Request))
	}
	return strings.Join(all, ", ")
}
