package sandbox

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The words in which a mechanism refuses a write.
const (
	readOnlyRefusal = "read-only file system"            // has hardly any other cause
	busyRefusal     = "device or resource busy"          // for replacing a guarded file
	nodeRefusal     = "no such file or directory, mkdir" // Node's report of the first
	accessRefusal   = "permission denied"
	seatbeltRefusal = "operation not permitted"
	anyRefusal      = readOnlyRefusal + "|" + busyRefusal + "|" + nodeRefusal + "|" + accessRefusal + "|" + seatbeltRefusal
)

var (
	// Programs put a refusal at the start, after a colon or in brackets; a test's own message seldom does.
	refusalLine = lazily(`(?i)^(?:(.*)(?:: |\] | \())?(` + anyRefusal + `)(.*)`)
	lastQuoted  = lazily(`(?:'([^']+)'|‘([^’]+)’|"([^"]+)")$`)
	fromPath    = lazily(`(?:\S*/.*|\S+)$`)
	noNetwork   = lazily(`(?i)network is unreachable|could(?: not|n't) resolve (?:host|proxy)|temporary failure (?:in name resolution|resolving)|` +
		`name or service not known|nodename nor servname|dial (?:tcp|udp)[^ ]*: lookup |\b(?:ENETUNREACH|EAI_AGAIN|UnknownHostException)\b|getaddrinfo ENOTFOUND`)
	noService = lazily(`(?i)connect to the docker (?:daemon|api)|connect to podman|failed to connect to (?:\w+ scope )?bus`)
	noStart   = lazily(`^(?:bwrap|nsenter|sandbox-exec|transom sandbox): |^sudo: .*(?:no new privileges|must be owned by uid 0)`)
)

// lazily spares each start of the program the compiling.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Blocked reports whether the output of a command that failed in dir points to the sandbox as the cause.
func (p *Policy) Blocked(output, dir string) bool {
	if p == nil {
		return false
	}
	m, err := choose(p.Mechanism)
	if err != nil {
		return false
	}
	l := p.layout()
	seals := slices.ContainsFunc(l, func(r rule) bool { return r.access == sealed })
	for line := range strings.Lines(output) {
		if noStart().MatchString(line) || !p.Network && noNetwork().MatchString(line) || seals && noService().MatchString(line) || m.refused(l, line, dir) {
			return true
		}
	}
	return false
}

// refused reports whether a line is the system's error for a write that would have worked outside.
func (m mechanism) refused(l layout, line, dir string) bool {
	match := refusalLine().FindStringSubmatch(strings.TrimSpace(line))
	if match == nil || !slices.Contains(m.refusals, strings.ToLower(match[2])) {
		return false
	}
	named := namedPath(match[1], match[3])
	// A relative path may start from another folder than dir.
	if !filepath.IsAbs(named) && (strings.EqualFold(match[2], readOnlyRefusal) || slices.ContainsFunc(l, func(r rule) bool {
		return r.access == readOnly && strings.HasSuffix(r.path, "/"+named)
	})) {
		return true
	}
	path := resolveFrom(dir, named)
	return named != "" && !l.canWrite(path) && l.at(path) != hidden && userCanWrite(path)
}

// namedPath finds the subject of a refusal in the text around it: the last path, since an earlier one is the program or a source.
func namedPath(before, after string) string {
	for _, text := range []string{after, before} {
		if quoted := lastQuoted().FindStringSubmatch(text); quoted != nil {
			return strings.Join(quoted[1:], "")
		}
	}
	clauses := strings.Split(before, ": ")
	return fromPath().FindString(clauses[len(clauses)-1])
}
