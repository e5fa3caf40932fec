package sandbox

import (
	"fmt"
	"strings"
)

const (
	seatbeltStart = `(version 1)
(allow default)
(deny appleevent-send lsopen job-creation)
(deny file-write*)
(allow file-write* (literal "/dev/null" "/dev/zero" "/dev/tty" "/dev/ptmx" "/dev/dtracehelper") (subpath "/dev/fd") (regex #"^/dev/ttys[0-9]+$"))
`
	seatbeltOffline = `(deny network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(deny network-inbound (local ip "*:*"))
(allow network-outbound (remote ip "localhost:*"))
(allow network-inbound (local ip "localhost:*"))
`
)

// seatbeltRules have PATH for the parameter. In a profile, the last rule that matches holds.
var seatbeltRules = map[access]string{
	writable: `(allow file-read-data file-write* (subpath PATH))`,
	pinned:   `(deny file-write* (literal PATH))`,
	readOnly: `(allow file-read-data network-outbound (subpath PATH)) (deny file-write* (subpath PATH))`,
	sealed:   `(deny network-outbound file-write* (subpath PATH))`,
	hidden:   `(deny file-read-data file-write* (subpath PATH))`,
}

// seatbeltPrefix passes paths as parameters, so that no name can become part of the profile.
func seatbeltPrefix(l layout, network bool) []string {
	argv := []string{"/usr/bin/sandbox-exec"}
	var profile strings.Builder
	profile.WriteString(seatbeltStart)
	for i, r := range l {
		argv = append(argv, "-D", fmt.Sprintf("P%d=%s", i, r.path))
		profile.WriteString(strings.ReplaceAll(seatbeltRules[r.access], "PATH", fmt.Sprintf(`(param "P%d")`, i)) + "\n")
	}
	if !network {
		profile.WriteString(seatbeltOffline)
	}
	return append(argv, "-p", profile.String(), "--")
}
