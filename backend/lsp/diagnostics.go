package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"transom/backend/textfile"
)

const (
	maxProblemsPerFile = 1000
	maxMessageBytes    = 4000
)

// Severity is how bad a problem is.
type Severity string

// The severities. The protocol's hints are not shown.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

var severities = []Severity{SeverityError, SeverityError, SeverityWarning, SeverityInfo}

// CodeProblem is one of a server's diagnostics.
type CodeProblem struct {
	Range    CodeRange `json:"range"`
	Severity Severity  `json:"severity"`
	Message  string    `json:"message"`
	Source   string    `json:"source"`
}

type fileProblems struct {
	list []CodeProblem
	from *connection
	at   int
}

// ProblemFile is a file with all its problems, which may be none any more.
type ProblemFile struct {
	Path     string        `json:"path"`
	Problems []CodeProblem `json:"problems"`
}

// ServerStatus describes a server that some file has called for.
type ServerStatus struct {
	Name  string      `json:"name"`
	State ServerState `json:"state"`
	// Kinds are the extensions and file names that it is in charge of.
	Kinds []string `json:"kinds"`
	// Detail is in the server's words: what it is busy with, or why it ended.
	Detail  string `json:"detail"`
	Crashes int    `json:"crashes"`
	// Triggers are the characters after which it has completions.
	Triggers []string `json:"triggers"`
}

// LanguageReport has every server, and the files whose problems changed after some revision.
type LanguageReport struct {
	Revision int            `json:"revision"`
	Servers  []ServerStatus `json:"servers"`
	Files    []ProblemFile  `json:"files"`
}

// Report says what is new since an earlier report's revision, or all if that is 0.
func (m *Manager) Report(since int) LanguageReport {
	m.mu.Lock()
	defer m.mu.Unlock()
	report := LanguageReport{Revision: m.clock, Servers: []ServerStatus{}, Files: []ProblemFile{}}
	for _, s := range m.allServers() {
		report.Servers = append(report.Servers, m.status(s))
	}
	for abs, problems := range m.problems {
		if problems.at > since {
			report.Files = append(report.Files, ProblemFile{m.options.Workspace.PathOf(abs).Name, problems.list})
		}
	}
	slices.SortFunc(report.Files, func(a, b ProblemFile) int { return strings.Compare(a.Path, b.Path) })
	return report
}

func (m *Manager) status(s *server) ServerStatus {
	status := ServerStatus{Name: s.spec.Name(), State: s.state, Detail: s.detail, Crashes: s.crashes, Triggers: []string{}}
	status.Kinds = slices.DeleteFunc(slices.Clone(s.spec.Kinds), func(kind string) bool { return m.servers[kind] != s })
	if c := s.connection; c != nil {
		for _, trigger := range c.can.Get("completionProvider.triggerCharacters").Array() {
			status.Triggers = append(status.Triggers, trigger.Str)
		}
		status.Detail = strings.Join(slices.Compact(slices.DeleteFunc(slices.Sorted(maps.Values(c.work)), c.isMarker)), ", ")
	}
	return status
}

func (m *Manager) published(c *connection, params gjson.Result) {
	abs := absOf(params.Get("uri").Str)
	d, version := m.documents[abs], int(params.Get("version").Int())
	if abs == "" || m.options.Workspace.PathOf(abs).Outside {
		delete(c.awaited, abs)
		m.stir()
		return
	}
	// Those for an older text are kept all the same, since a server need not repeat what still holds.
	if d == nil || version == 0 || version >= d.version {
		delete(c.awaited, abs)
	}
	c.lastHeard, c.hasPublished = time.Now(), true
	list := []CodeProblem{}
	for _, each := range params.Get("diagnostics").Array() {
		if level := each.Get("severity").Uint(); level < uint64(len(severities)) {
			message := textfile.Shorten(each.Get("message").Str, maxMessageBytes)
			list = append(list, CodeProblem{readRange(each.Get("range")), severities[level], message, cmp.Or(each.Get("source").Str, c.spec.Name())})
		}
	}
	slices.SortStableFunc(list, func(a, b CodeProblem) int {
		return cmp.Or(slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity), a.Range.Start.compare(b.Range.Start))
	})
	replaced := m.problems[abs].from != c && !slices.Contains(m.connections(), c) && slices.Contains(m.connections(), m.problems[abs].from)
	if replaced || len(list)+len(m.problems[abs].list) == 0 {
		m.stir()
		return
	}
	m.problems[abs] = fileProblems{list[:min(len(list), maxProblemsPerFile)], c, m.tick()}
	m.announce()
}

func (m *Manager) forgetProblems(gone func(abs string, from *connection) bool) {
	before := m.clock
	for abs, problems := range m.problems {
		if len(problems.list) > 0 && gone(abs, problems.from) {
			m.problems[abs] = fileProblems{list: []CodeProblem{}, at: m.tick()}
		}
	}
	if m.clock != before {
		m.announce()
	}
}
