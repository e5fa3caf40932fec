package filetool

import (
	"errors"
	"fmt"
	"strings"

	"transom/backend/diff"
	"transom/backend/patch"
	"transom/backend/textfile"
)

// changedRegions shows the new text around each change, so that no second read is needed.
func changedRegions(planned change) []string {
	const margin, budget, more = 3, 60, "[More was changed than is shown.]"
	var regions []string
	room := budget
	for _, hunk := range diff.Hunks(planned.lineChanges()) {
		if room <= margin {
			return append(regions, more)
		}
		first, last := max(1, hunk[0].NewStart+1-margin), hunk[len(hunk)-1].NewEnd+margin
		if len(regions) > 0 {
			regions = append(regions, "…")
		}
		region := paginate(textfile.Lines(planned.after.Text), first, min(room, last-first+1), maxExcerptLength)
		if region.text != "" {
			regions = append(regions, region.text)
		}
		if room -= last - first + 1; room < -margin {
			return append(regions, more)
		}
	}
	return regions
}

func explainPatch(file target, planned change, subject string, err error) error {
	const maxClosest = 30
	lines := []string{fmt.Sprintf("%s was left alone. %s%s.", file.Name, subject, capitalize(err.Error()))}
	if planned.before.Text != planned.after.Text {
		lines[0] += " None of the edits was applied, but the lines here are as they would be after the earlier ones."
	}
	if planned.stale {
		lines[0] += " The file has changed since you last read it."
	}
	if missing, ok := errors.AsType[*patch.NotFoundError](err); ok && !file.isGuarded() {
		if missing.AppliedAt > 0 {
			lines[0] += fmt.Sprintf(" The replacement is already there, at line %d.", missing.AppliedAt)
		}
		if missing.First == 0 {
			lines[0] += " Nothing in it is close; read it and copy the text exactly."
		} else {
			first := max(1, missing.First-1)
			closest := paginate(textfile.Lines(planned.after.Text), first, min(missing.Last+2-first, maxClosest), maxExcerptLength)
			lines = append(lines, "The closest lines, to copy from exactly:", closest.text)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

func capitalize(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }
