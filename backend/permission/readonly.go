package permission

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"transom/backend/event"
)

// readers maps each program that only reads to the letters of its harmless flags, in its GNU and BSD
// forms. Left out are flags that name a file, search folders, follow links or never end.
//
// Git is not here: even "git status" runs programs that the repository's own configuration names.
var readers = map[string]string{
	"cat":  "AbEensTtv",
	"grep": "ABCEFHILabcehilmnoqsvwx",
	"head": "cnqv",
	"ls":   "AFRSadhilnprst",
	"pwd":  "LP",
	"tail": "cnqv",
	"true": "",
	"wc":   "Lclmw",
}

// plainlyReads reports whether a command can be seen to do nothing but read the project's ordinary files.
func (g *Gate) plainlyReads(intent event.Intent) bool {
	// PowerShell has another syntax, and Git Bash has paths and links of its own.
	if runtime.GOOS == "windows" || intent.Outside || Sensitive(intent.Path) || g.IsOwnData(intent.Path) {
		return false
	}
	commands, simple := simpleCommands(intent.Command)
	return simple && !slices.ContainsFunc(commands, func(words []string) bool {
		return !g.onlyReads(intent.Path, words[0], words[1:])
	})
}

// onlyReads takes every argument for a path, flags and patterns too. That
// errs on the safe side, however the program divides them up.
func (g *Gate) onlyReads(dir, program string, arguments []string) bool {
	if program == "echo" {
		return true
	}
	flags, known := readers[program]
	if !known {
		return false
	}
	for _, argument := range arguments {
		letters, isFlag := strings.CutPrefix(argument, "-")
		if isFlag && argument != "--" && strings.Trim(letters, flags+"0123456789") != "" {
			return false
		}
		if !g.ordinaryPath(dir, argument) {
			return false
		}
	}
	return true
}

// ordinaryPath reports whether a path is a spilled result, or is in the
// project and needs no consent, both as written and behind its links.
func (g *Gate) ordinaryPath(dir, path string) bool {
	// After a link, ".." does not lead where it seems to.
	if slices.Contains(strings.Split(path, "/"), "..") {
		return false
	}
	root := g.workspace.Root()
	if !filepath.IsAbs(path) {
		path = filepath.Join(root, dir, path)
	}
	resolved, err := g.workspace.Resolve(path)
	if err != nil {
		return false
	}
	if g.isSpilled(resolved.Name) {
		return true
	}
	written, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(written) || Sensitive(written) {
		return false
	}
	return !resolved.Outside && !Sensitive(resolved.Name) && !g.IsOwnData(resolved.Name)
}
