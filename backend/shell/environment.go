package shell

import (
	"slices"
	"strings"

	"transom/backend/secret"
)

// withheld are the variables that a command does not inherit, besides those with keys.
var withheld = []string{
	"GPG_TTY", // would lead a passphrase prompt to the terminal that started Transom
}

// unattended tells programs that nobody is there to page, edit or answer.
var unattended = []string{
	"TERM=dumb",
	"PAGER=cat", "GIT_PAGER=cat", "GH_PAGER=cat", "MANPAGER=cat", "SYSTEMD_PAGER=cat", "AWS_PAGER=",
	"EDITOR=false", "VISUAL=false",
	"GIT_EDITOR=true", "GIT_SEQUENCE_EDITOR=true", // a merge or a rebase goes on with the text that git proposes
	"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never",
	"DEBIAN_FRONTEND=noninteractive",
	"PYTHONUNBUFFERED=1", // or a Python job would print nothing until it ends
}

// environment returns a command's variables. Of two with one name, os/exec keeps the last.
func environment(inherited []string) []string {
	kept := slices.DeleteFunc(secret.WithoutKeys(inherited), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(withheld, strings.ToUpper(name))
	})
	return append(kept, unattended...)
}
