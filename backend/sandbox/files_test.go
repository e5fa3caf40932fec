//go:build unix

package sandbox_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/sandbox"
)

func TestAPolicyIsNeverIgnored(t *testing.T) {
	argv := []string{"true"}
	if got, err := (*sandbox.Policy)(nil).Wrap(argv); err != nil || !slices.Equal(got, argv) {
		t.Errorf("without a policy: %q, %v", got, err)
	}
	if got, err := (&sandbox.Policy{Project: "/a", Mechanism: "jail"}).Wrap(argv); got != nil || !strings.Contains(err.Error(), "no jail") {
		t.Errorf("with a missing mechanism: %q, %v", got, err)
	}
	if got, err := (&sandbox.Policy{Project: "/a", Home: "/a"}).Wrap(argv); got != nil || err == nil {
		t.Errorf("in Transom's own folder: %q, %v", got, err)
	}
	if support := sandbox.Support(); support.Note == "" || (support.Name == "") != (sandbox.Check("") != nil) {
		t.Errorf("got %+v", support)
	}
}

func TestWritesStayInTheProjectAndItsFolders(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		b.outside(`mkdir ~/added ~/added-not "$PWD-sibling"; echo mine >~/.bashrc; ln -s ~ link`)
		b.Writable = []string{filepath.Join(b.user, "added"), filepath.Join(b.user, "missing")}
		t.Setenv("SCRATCH", t.TempDir())
		b.prints(`mkdir -p a/b; echo 1 >a/b/c; mv a/b/c d; ln d e; mkfifo f; cp d ~/added; mv e "$SCRATCH"; rm "$(mktemp)"; echo >/dev/null; cat ~/.bashrc`, "mine")
		b.blocked(`echo x >>~/.bashrc`, `rm ~/.bashrc`, `touch ~/added-not/a`, `cp d ~/new`, `mkdir ../new`, `echo x >link/new`)
		b.fails(`touch "$PWD-sibling/a"`, `mv ~/.bashrc .`, `ln ~/.bashrc hard`)
		if got := b.outside(`cat ~/.bashrc ~/added/d; find . -name d -user "$(id -u)" -group "$(id -g)"`); got != "mine\n1\n./d" {
			t.Errorf("got %q", got)
		}
	})
}

func TestRootWorksOnOthersFilesButKeepsNoPowerOverTheSystem(t *testing.T) {
	if os.Geteuid() != 0 || sandbox.Check(sandbox.Seatbelt) == nil {
		t.Skip("needs root on Linux")
	}
	each(t, func(_ *testing.T, b *box) {
		b.outside(`echo a >a; chmod 600 a; chown -R 1234:1234 .`)
		b.prints(`echo b >>a; touch new; chown 1234 new; stat -c %u a new; grep ^CapPrm /proc/self/status`, "1234\n1234\nCapPrm:\t00000000000004fb")
	})
}

func TestCachesAreWritableBeforeTheyExist(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		b.outside(`mkdir -p ~/.cargo/bin ~/.config/go; printf '#!/bin/sh\n' >~/.cargo/bin/cargo; chmod +x ~/.cargo/bin/cargo
			cp ~/.cargo/bin/cargo ~/.cargo/bin/uv; cp ~/.cargo/bin/cargo ~/.cargo/bin/go; touch gradlew; echo "GOMODCACHE=$HOME/modules" >~/.config/go/env`)
		t.Setenv("PATH", b.user+"/.cargo/bin:/usr/bin:/bin")
		t.Setenv("GOENV", b.user+"/.config/go/env")
		t.Setenv("UV_CACHE_DIR", b.user+"/deep/uv")
		b.works(`mkdir ~/.cache/pip ~/.cargo/registry/index ~/.gradle/caches/8 ~/deep/uv/wheels ~/modules/cache`)
		b.blocked(`touch ~/.cargo/bin/git`, `touch ~/.cargo/config.toml`, `mkdir ~/.gradle/init.d`, `touch ~/deep/a`)
		b.outside(`command -v bun || test ! -e ~/.bun`)
	})
}

func TestACacheCannotOpenMore(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		b.outside(`mkdir -p ~/private ~/.cache/tool/bin`)
		t.Setenv("XDG_CACHE_HOME", b.user)
		t.Setenv("TMPDIR", b.user)
		t.Setenv("PIP_CACHE_DIR", b.Home)
		b.fails(`touch ~/a`, `touch "$DATA/a"`)

		t.Setenv("XDG_CACHE_HOME", "")
		t.Setenv("GOCACHE", b.user+"/.cache/go-build")
		b.works(`rm -rf "$GOCACHE"; ln -s ~/private "$GOCACHE"`)
		b.fails(`touch ~/private/a`)

		if b.Mechanism != sandbox.Landlock {
			t.Setenv("PATH", b.user+"/.cache/tool/bin:"+os.Getenv("PATH"))
			b.blocked(`touch ~/.cache/tool/bin/git`)
		}
	})
}

func TestTransomsDataIsHiddenButForSpillsAndSkills(t *testing.T) {
	for name, place := range map[string]func(b *box){
		"in the user's folder": func(*box) {},
		"around the project": func(b *box) {
			b.Project = filepath.Join(b.Home, "demo/shop")
			must(b.t, os.MkdirAll(b.Project, 0o700))
		},
		"in the project": func(b *box) {
			b.skipLandlock("can't hide part of a writable folder")
			b.setHome(filepath.Join(b.Project, "deep/data"))
		},
		"in a temporary folder": func(b *box) {
			b.skipLandlock("can't hide part of a writable folder")
			dir, err := filepath.EvalSymlinks(b.t.TempDir())
			must(b.t, err)
			b.setHome(filepath.Join(dir, "deep/data"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, func(_ *testing.T, b *box) {
				place(b)
				b.outside(`ln -s "$DATA/secrets.json" .mcp.json; ln -s "$DATA" ~/shortcut`)
				b.prints(`echo a >a; cat a "$DATA/results/mine/a.txt"`, "a\nspilled")
				b.prints(`sh "$DATA/skills/a/run.sh"`, "skilled")
				b.fails(`cat "$DATA/secrets.json"`, `cat "$DATA/results/other/a.txt"`, `cat .mcp.json`, `cat ~/shortcut/secrets.json`,
					`touch "$DATA/new"`, `touch "$DATA/skills/new"`, `touch "$DATA/results/mine/new"`, `mv "$DATA" "$DATA-moved"`, `mv "${DATA%/*}" "${DATA%/*}-moved"`)
				b.outside(`test -s "$DATA/secrets.json"`)
			})
		})
	}
}

func TestOnlyTheSandboxsFailuresAreBlamedOnIt(t *testing.T) {
	each(t, func(t *testing.T, b *box) {
		outside := filepath.Join(b.user, "a b.txt")
		for _, output := range []string{
			"--- FAIL: TestSave (0.00s)\n    save_test.go:9: got nil, want permission denied for " + outside,
			`save_test.go:9: want "read-only file system"`,
			"open " + b.Project + "/locked: permission denied",
			"/bin/sh: 1: ./locked: Permission denied",
			"git@example.com: Permission denied (publickey).",
			"dial tcp 127.0.0.1:5432: connect: connection refused",
			"curl: (6) Could not resolve host: example.invalid",
			"cat: " + b.Home + "/secrets.json: Permission denied",
		} {
			if b.Blocked(output, b.Project) {
				t.Errorf("%q was put down to the sandbox", output)
			}
		}
		words := map[string]string{sandbox.Bubblewrap: "Read-only file system", sandbox.Landlock: "Permission denied", sandbox.Seatbelt: "Operation not permitted"}[b.Mechanism]
		if b.Mechanism == sandbox.Bubblewrap && !b.Blocked("npm error enoent ENOENT: no such file or directory, mkdir '"+outside+"'", b.Project) {
			t.Error("Node's report of a read-only folder was missed")
		}
		b.Network = false
		for _, output := range []string{
			"OSError: [Errno 1] " + words + ": '" + outside + "'",
			"Error: ECODE: " + strings.ToLower(words) + ", open '" + outside + "'",
			"    /src/a_test.go:9: open " + outside + ": " + strings.ToLower(words),
			"java.io.FileNotFoundException: " + outside + " (" + words + ")",
			"curl: (6) Could not resolve host: example.invalid",
			"npm error code EAI_AGAIN",
		} {
			if !b.Blocked("building\n"+output+"\nfailed", b.Project) {
				t.Errorf("%q was not put down to the sandbox", output)
			}
		}
	})
}
