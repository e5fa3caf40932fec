package sandbox

import (
	"slices"
	"strings"
	"testing"
)

func TestSeatbeltProfile(t *testing.T) {
	const project = `/Users/me/data/demo "a") (allow default) \ PATH`
	var l layout
	l.add(project+"/.git/config", readOnly)
	l.add(project+"/.git", pinned)
	l.add(project, writable)
	l.add("/Users/me/data", hidden)
	l.add("/run/engine", sealed)

	argv := seatbeltPrefix(l, true)
	profile := argv[len(argv)-2]
	want := []string{
		"/usr/bin/sandbox-exec", "-D", "P0=/run/engine", "-D", "P1=/Users/me/data", "-D", "P2=" + project,
		"-D", "P3=" + project + "/.git", "-D", "P4=" + project + "/.git/config", "-p", profile, "--",
	}
	if !slices.Equal(argv, want) {
		t.Errorf("got %q", argv)
	}
	if rules := strings.TrimPrefix(profile, seatbeltStart); rules != `(deny network-outbound file-write* (subpath (param "P0")))
(deny file-read-data file-write* (subpath (param "P1")))
(allow file-read-data file-write* (subpath (param "P2")))
(deny file-write* (literal (param "P3")))
(allow file-read-data network-outbound (subpath (param "P4"))) (deny file-write* (subpath (param "P4")))
` {
		t.Errorf("got\n%s", rules)
	}

	cut := seatbeltPrefix(l, false)[len(argv)-2]
	if !strings.HasPrefix(cut, profile+`(deny network-outbound (remote ip "*:*")`) || strings.Count(cut, "(") != strings.Count(cut, ")") {
		t.Errorf("without a network:\n%s", cut)
	}
}
