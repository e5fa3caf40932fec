package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Programs is what a repository would have git run.
type Programs struct {
	// Settings are the lines "key = value" of its own configuration that name a program, or where to find one.
	Settings []string
	// Hooks are the absolute paths of its hooks.
	Hooks []string
}

// programKeys are written without their subsection. A key that ends in a dot stands for its whole section.
var programKeys = []string{
	"alias.", "pager.", "filter.clean", "filter.smudge", "filter.process", "hook.command",
	"core.fsmonitor", "core.hookspath", "core.sshcommand", "core.gitproxy", "core.askpass", "core.editor", "core.pager", "core.alternaterefscommand",
	"diff.external", "diff.command", "diff.textconv", "merge.driver", "difftool.cmd", "difftool.path", "mergetool.cmd", "mergetool.path",
	"gpg.program", "gpg.defaultkeycommand", "credential.helper", "sequence.editor", "interactive.difffilter", "trailer.cmd", "trailer.command",
	"remote.uploadpack", "remote.receivepack", "remote.vcs", "protocol.allow", "submodule.update", "uploadpack.packobjectshook", "gc.recentobjectshook",
	"browser.cmd", "browser.path", "man.cmd", "man.path", "tar.command", "lfs.path", "lfs.clean", "lfs.smudge", "init.templatedir",
	"sendemail.smtpserver", "sendemail.sendmailcmd", "sendemail.tocmd", "sendemail.cccmd", "sendemail.headercmd", "imap.tunnel",
}

func namesProgram(key, value string) bool {
	section, _, _ := strings.Cut(key, ".")
	key = section + key[max(strings.LastIndexByte(key, '.'), 0):]
	if key == "submodule.update" {
		return strings.HasPrefix(value, "!")
	}
	return slices.Contains(programKeys, key) || slices.Contains(programKeys, section+".")
}

// ConfiguredPrograms looks at the repository that dir belongs to, and runs none of what it finds.
// The user's own configuration does not count. Without git, or a repository, there is nothing.
func ConfiguredPrograms(ctx context.Context, dir string) (programs Programs, err error) {
	top, _ := findRepository(realDir(dir))
	if top == "" && firstLine(filepath.Join(dir, "HEAD")) == "" { // git would take such a folder for a bare repository
		return programs, nil
	}
	listing, err := run(ctx, dir, "config", "--list", "--includes", "--show-scope", "-z")
	if errors.Is(err, exec.ErrNotFound) {
		return programs, nil
	}
	if err != nil {
		return programs, err
	}
	inRepository, usersHooks := false, false
	for fields := strings.Split(listing, "\x00"); len(fields) > 1; fields = fields[2:] {
		key, value, _ := strings.Cut(fields[1], "\n")
		own := fields[0] == "local" || fields[0] == "worktree"
		if inRepository = inRepository || own; own && namesProgram(key, value) {
			programs.Settings = append(programs.Settings, key+" = "+value)
		}
		if key == "core.hookspath" {
			usersHooks = !own && (filepath.IsAbs(value) || strings.HasPrefix(value, "~"))
		}
	}
	if top == "" && !inRepository {
		return programs, nil
	}
	paths, err := run(ctx, dir, "rev-parse", "--path-format=absolute", "--git-common-dir", "--git-path", "hooks")
	if err != nil {
		return programs, err
	}
	common, hooks, _ := strings.Cut(strings.TrimSuffix(paths, "\n"), "\n")
	if !usersHooks {
		programs.Hooks = hooksIn(hooks)
	}
	return programs, programs.addSubmodules(ctx, dir, filepath.Join(common, "modules"))
}

// addSubmodules adds what git would run in each submodule, since even `git status` enters them.
func (p *Programs) addSubmodules(ctx context.Context, dir, modules string) error {
	entries, _ := os.ReadDir(modules)
	for _, entry := range slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() }) {
		below := filepath.Join(modules, entry.Name())
		if config := filepath.Join(below, "config"); firstLine(filepath.Join(below, "HEAD")) != "" {
			listing, err := run(ctx, dir, "config", "--file", config, "--list", "--includes", "-z")
			if err != nil {
				return err
			}
			for line := range strings.SplitSeq(listing, "\x00") {
				if key, value, _ := strings.Cut(line, "\n"); namesProgram(key, value) {
					p.Settings = append(p.Settings, key+" = "+value+" (submodule "+entry.Name()+")")
				}
			}
			p.Hooks = append(p.Hooks, hooksIn(filepath.Join(below, "hooks"))...)
			below = filepath.Join(below, "modules")
		}
		if err := p.addSubmodules(ctx, dir, below); err != nil {
			return err
		}
	}
	return nil
}

var hookNames = strings.Fields(`applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg
	post-commit pre-rebase post-checkout post-merge pre-push pre-receive update proc-receive post-receive post-update reference-transaction
	push-to-checkout pre-auto-gc post-rewrite sendemail-validate fsmonitor-watchman post-index-change`)

func hooksIn(dir string) (hooks []string) {
	add := func(name string, anyMode bool) {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && (anyMode || info.Mode()&0o111 != 0) {
			hooks = append(hooks, name)
		}
	}
	for _, name := range hookNames {
		add(filepath.Join(dir, name), runtime.GOOS == "windows")
		// Husky's hooks, in .husky/_, only hand on to the scripts above them.
		if filepath.Base(dir) == "_" {
			add(filepath.Join(filepath.Dir(dir), name), true)
		}
	}
	return hooks
}
