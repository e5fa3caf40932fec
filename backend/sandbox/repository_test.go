//go:build unix

package sandbox_test

import (
	"path/filepath"
	"testing"

	"transom/backend/sandbox"
)

const commitAndSwitch = `echo a >a; git add a; git commit -qm one; git switch -qc other; git rm -q a; git commit -qm two; git switch -q -; git log -1 --format=%s`

func TestGitWorksInAFreshFolder(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		b.prints(`ls -A`, "")
		b.works(`git init -q`)
		b.prints(commitAndSwitch, "one")
		if got := b.outside(`git gc -q; ls -A`); got != ".git\na" {
			t.Errorf("the project holds %q", got)
		}
	})
}

func TestGitCommitsWhereItsFolderIsElsewhere(t *testing.T) {
	const main = `git init -q ~/main; cd ~/main; git commit -q --allow-empty -m start; `
	for name, c := range map[string]struct{ setUp, project string }{
		"subfolder": {main + `mkdir sub`, "main/sub"},
		"worktree":  {main + `git worktree add -q ~/linked`, "linked"},
		"submodule": {main + `git clone -q . ~/lib; git -c protocol.file.allow=always submodule add -q ~/lib lib`, "main/lib"},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, func(_ *testing.T, b *box) {
				b.outside(c.setUp)
				b.Project = filepath.Join(b.user, c.project)
				b.prints(commitAndSwitch, "one")
				b.blocked(`touch ~/main/a`)
				if b.Mechanism != sandbox.Landlock {
					b.blocked(`git config core.pager less`, `touch "$(git rev-parse --git-path hooks)/pre-commit"`)
				}
			})
		})
	}
}

func TestAGitFileCannotOpenAnotherRepository(t *testing.T) {
	each(t, func(_ *testing.T, b *box) {
		b.outside(`git init -q ~/main; cd ~/main; git commit -q --allow-empty -m start; git worktree add -q ~/linked`)
		for _, plant := range []string{`echo "gitdir: $HOME/main/.git" >.git`, `echo "gitdir: $HOME/main/.git/worktrees/linked" >.git`, `ln -s ~/main/.git .git`, `mkfifo .git`} {
			b.works(plant)
			b.fails(`touch ~/main/.git/a`)
			b.outside(`rm .git`)
		}
	})
}

func TestWhatNamesProgramsIsReadOnly(t *testing.T) {
	each(t, func(_ *testing.T, b *box) {
		b.skipLandlock("can't guard part of a writable folder")
		b.outside(`git init -q; mkdir -p .git/hooks .transom; echo {} | tee .transom/settings.json >.mcp.json`)
		b.blocked(`touch .git/hooks/pre-commit`, `git config core.pager less`, `echo >.transom/settings.json`, `echo >.mcp.json`, `rm .mcp.json`)
		b.fails(`mv .git old`, `mv .git/hooks .git/old`, `mv .transom old`, `echo >new; mv new .mcp.json`)
		b.prints(`touch .transom/notes.md; cat .mcp.json`, "{}")
	})
}
