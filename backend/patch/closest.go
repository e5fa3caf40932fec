package patch

import (
	"slices"
	"strings"

	"transom/backend/textfile"
)

const (
	maxProbes     = 12  // lines of the search that are compared
	maxProbeWidth = 200 // bytes of each
	minSimilarity = 0.4
)

// NotFoundError says that the search text is nowhere. Its message holds nothing of the text.
type NotFoundError struct {
	// First and Last are the lines most like the search text, or 0 if none is close.
	First, Last int
	// AppliedAt is the line where the replacement already stands, or 0.
	AppliedAt int
}

func (*NotFoundError) Error() string { return "the search text was not found" }

func notFound(text string, r Request) error {
	const distinctive = 12
	missing := &NotFoundError{}
	if len(strings.TrimSpace(r.Replace)) >= distinctive && !strings.Contains(r.Search, r.Replace) {
		if places := findExact(text, r.Replace); len(places) == 1 {
			missing.AppliedAt = places[0].line
		}
	}
	missing.First, missing.Last = closest(slices.Collect(textfile.Lines(text)), slices.Collect(textfile.Lines(r.Search)))
	return missing
}

// closest lets each of the first lines of the search vote for where the search would begin.
func closest(lines, search []string) (first, last int) {
	votes := make([]float64, len(lines))
	probes := 0
	for offset, line := range search {
		probe := newProbe(line)
		if probe.size == 0 {
			continue
		}
		for i := offset; i < len(lines); i++ {
			if similarity := probe.similarity(lines[i]); similarity >= minSimilarity {
				votes[i-offset] += similarity * similarity * float64(min(probe.size, 20))
			}
		}
		if probes++; probes == maxProbes {
			break
		}
	}
	if len(votes) == 0 || slices.Max(votes) == 0 {
		return 0, 0
	}
	start := slices.Index(votes, slices.Max(votes))
	return start + 1, min(start+len(search), len(lines))
}

// probe holds the pairs of neighbouring bytes in a line.
type probe struct {
	pairs [256][256]bool
	size  int
}

func newProbe(line string) *probe {
	line = textfile.Cut(strings.TrimSpace(line), maxProbeWidth)
	p := &probe{size: max(len(line)-1, 0)}
	for i := range p.size {
		p.pairs[line[i]][line[i+1]] = true
	}
	return p
}

// similarity is the Dice coefficient of the two lines' pairs, from 0 to 1.
func (p *probe) similarity(line string) float64 {
	line = textfile.Cut(strings.TrimSpace(line), maxProbeWidth)
	size, shared := max(len(line)-1, 0), 0
	for i := range size {
		if p.pairs[line[i]][line[i+1]] {
			shared++
		}
	}
	return 2 * float64(min(shared, p.size)) / float64(p.size+size)
}
