package filetool

import (
	"errors"
	"fmt"
	"strings"

	"transom/backend/diff"
	"transom/backend/jupyter"
	"transom/backend/patch"
	"transom/backend/textfile"
	"transom/backend/tool"
)

// smallFile is the most bytes of a file that "auto" shows whole.
const smallFile = 2 << 10

// reportPatch tells the model what was done, and shows the file or its changed regions.
func reportPatch(file target, planned change, notes []string, limits tool.Limits) string {
	if kept := fitting(notes, limits.ResultBytes/4); kept < len(notes) {
		notes = append(notes[:kept], fmt.Sprintf("[And %s.]", count(len(notes)-kept, "more note", "more notes")))
	}
	if planned.stale {
		notes = append(notes, "The file had changed since you last read it. The edit was made to its current content; read it again before you rewrite it.")
	}
	report := strings.Join(append([]string{"Edited " + file.Name + "."}, notes...), "\n")
	room := limits.ResultBytes - len(report) - 1
	text := planned.after.Text
	wanted := limits.PatchEcho == "full" || limits.PatchEcho != "hunk" && len(text) <= smallFile
	// Consent to change a guarded file is no consent to read all of it.
	if wanted && text != "" && !file.isGuarded() {
		whole := paginate(textfile.Lines(text), frame{first: 1, limit: len(text), width: room, budget: room})
		if !whole.cut && whole.last == whole.reached {
			return report + "\n" + whole.text
		}
	}
	return strings.Join(append([]string{report}, changedRegions(planned, room-noteRoom)...), "\n")
}

// changedRegions shows the new text around each change, so that no second read is needed.
func changedRegions(planned change, budget int) []string {
	const margin, maxLines, more = 3, 60, "[More was changed than is shown.]"
	var regions []string
	room := maxLines
	for _, hunk := range diff.Hunks(planned.lineChanges()) {
		if room <= margin || budget < maxExcerptLength {
			return append(regions, more)
		}
		first, last := max(1, hunk[0].NewStart+1-margin), hunk[len(hunk)-1].NewEnd+margin
		if len(regions) > 0 {
			regions = append(regions, "…")
		}
		region := paginate(textfile.Lines(planned.after.Text), frame{first: first, limit: min(room, last-first+1), width: maxExcerptLength, budget: budget})
		if region.text != "" {
			regions = append(regions, region.text)
		}
		if region.last < min(region.reached, last-margin) {
			return append(regions, more)
		}
		room, budget = room-(last-first+1), budget-len(region.text)-len("\n…\n")
	}
	return regions
}

func explainPatch(file target, planned change, subject string, err error, budget int) error {
	const maxClosest = 30
	lines := []string{fmt.Sprintf("%s was left alone. %s%s.", file.Name, subject, capitalize(err.Error()))}
	if planned.before.Text != planned.after.Text {
		lines[0] += " None of the edits was applied, but the lines here are as they would be after the earlier ones."
	}
	if planned.stale {
		lines[0] += " The file has changed since you last read it."
	}
	if jupyter.IsNotebook(file.Name) {
		lines[0] += " " + cellAdvice + "."
	}
	if missing, ok := errors.AsType[*patch.NotFoundError](err); ok && !file.isGuarded() {
		if missing.AppliedAt > 0 {
			lines[0] += fmt.Sprintf(" The replacement is already there, at line %d.", missing.AppliedAt)
		}
		if missing.First == 0 {
			lines[0] += " Nothing in it is close; read it and copy the text exactly."
		} else {
			first := max(1, missing.First-1)
			closest := paginate(textfile.Lines(planned.after.Text),
				frame{first: first, limit: min(missing.Last+2-first, maxClosest), width: maxExcerptLength, budget: budget - len(lines[0])})
			lines = append(lines, "The closest lines, to copy from exactly:", closest.text)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

func capitalize(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }
