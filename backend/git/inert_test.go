package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

// readAll does each kind of reading that the window and the tools do.
func readAll(ctx context.Context, dir string) error {
	r, err := Open(ctx, dir)
	if err != nil {
		return err
	}
	errs := []error{
		second(r.State(ctx)), second(Status(ctx, dir)), second(r.Branches(ctx)), second(r.Log(ctx, "", nil, 5)),
		second(r.Baseline(ctx, "src/a")), second(r.Compare(ctx, "src/a", "", true)), second(r.Compare(ctx, "src/a", "", false)),
	}
	for _, query := range []PatchQuery{{}, {Staged: true}, {Ref: "HEAD"}, {Commit: "HEAD"}} {
		_, _, err := r.Patches(ctx, query)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func TestPollingNeverFailsACommitOrRewritesTheIndex(t *testing.T) {
	f := newFixture(t)
	ctx, stop := context.WithCancel(t.Context())
	var polling sync.WaitGroup
	defer polling.Wait()
	defer stop()
	polling.Go(func() {
		for ctx.Err() == nil {
			if err := readAll(ctx, f.dir); err != nil && ctx.Err() == nil {
				t.Error(err)
			}
		}
	})
	for i := range 25 {
		commit(t, f.dir, fmt.Sprint("file", i), "content")
		// Another time makes git want to refresh the index.
		f.must(os.Chtimes(f.path("src/a"), time.Time{}, time.Unix(1e9+int64(i), 0)))
	}
	index := f.read(".git/index")
	f.must(readAll(t.Context(), f.dir))
	if f.read(".git/index") != index {
		t.Error("the index was rewritten")
	}
	if patches, _, err := f.open(false).Patches(t.Context(), PatchQuery{}); len(patches) != 0 || err != nil {
		t.Errorf("a file that was only touched counts as changed: %+v, %v", patches, err)
	}
	if f.git("diff"); f.read(".git/index") == index {
		t.Error("a plain git diff keeps the index too, so this shows nothing")
	}
}

func TestConfiguredProgramsRunOnlyToWriteInATrustedFolder(t *testing.T) {
	f := newFixture(t)
	f.git("branch", "other")
	signed := strings.Replace(f.git("cat-file", "commit", "HEAD"), "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n", 1)
	f.write(".git/signed", signed+"\n")
	f.git("update-ref", "HEAD", f.git("hash-object", "-t", "commit", "-w", ".git/signed"))
	marking := func(name string) string { return "echo " + name + " >> '" + f.path(".git/ran") + "'" }
	for _, hook := range []string{"pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "post-checkout", "post-index-change", "reference-transaction"} {
		f.script(".git/hooks/"+hook, marking(hook))
	}
	for _, key := range []string{"core.fsmonitor", "core.pager", "core.editor", "diff.external", "diff.x.textconv", "diff.x.command", "gpg.program"} {
		f.git("config", key, f.script(".git/"+key, marking(key)+"; exit 1"))
	}
	f.git("config", "log.showSignature", "true")
	f.git("config", "commit.gpgSign", "true")
	f.write(".git/info/attributes", "* diff=x\n")
	f.write("src/a", "two")

	f.must(readAll(t.Context(), f.dir))
	f.must(f.open(false).Stage(t.Context(), nil))
	f.must(readAll(t.Context(), f.dir))
	f.must(f.open(false).Unstage(t.Context(), nil))
	outcome, err := f.open(false).CommitOnly(t.Context(), "Two", []string{"src/a"})
	if err != nil || !strings.Contains(outcome.Note, "not trusted: the pre-commit hook") || !strings.HasSuffix(outcome.Note, "signing.") {
		t.Errorf("got %+v, %v", outcome, err)
	}
	if outcome, err = f.switchTo(false, "other"); err != nil || !strings.Contains(outcome.Note, "post-checkout") {
		t.Errorf("got %+v, %v", outcome, err)
	}
	if ran := f.read(".git/ran"); ran != "" {
		t.Fatalf("these ran:\n%s", ran)
	}

	f.must(second(f.switchTo(true, "main")))
	f.write("src/a", "three")
	f.fails(second(f.open(true).CommitOnly(t.Context(), "Three", []string{"src/a"})), "sign")
	for _, want := range []string{"post-checkout", "core.fsmonitor", "pre-commit", "commit-msg", "gpg.program"} {
		if !strings.Contains(f.read(".git/ran"), want) {
			t.Errorf("%s did not run in a trusted folder", want)
		}
	}
}

func TestAFilteredFileIsNeverStoredOrCheckedOutUnfiltered(t *testing.T) {
	f := newFixture(t)
	f.git("config", "filter.big.clean", f.script(".git/clean", ": > .git/ran; tr a-z A-Z"))
	f.git("config", "filter.big.smudge", f.script(".git/smudge", ": > .git/ran; tr A-Z a-z"))
	f.git("config", "filter.big.required", "true")
	f.git("switch", "-c", "assets")
	f.write(".gitattributes", "*.bin filter=big\n")
	f.write("x.bin", "data")
	f.fails(f.open(false).Stage(t.Context(), nil), `x.bin needs git's "big" filter`)
	f.fails(second(f.open(false).CommitOnly(t.Context(), "Add", []string{"x.bin"})), "Trust this folder")
	f.must(f.open(false).Stage(t.Context(), []string{".gitattributes"}))
	if _, err := os.Stat(f.path(".git/ran")); err == nil {
		t.Fatal("the filter ran")
	}
	f.must(second(f.open(true).CommitOnly(t.Context(), "Add", []string{"x.bin", ".gitattributes"})))
	if base, err := f.open(true).Baseline(t.Context(), "x.bin"); f.git("show", "HEAD:x.bin") != "DATA" || base != nil {
		t.Errorf("got the baseline %v, %v", base, err)
	}

	f.must(second(f.switchTo(true, "main")))
	f.fails(second(f.switchTo(false, "assets")), `"big" filter`)
	f.must(second(f.switchTo(true, "assets")))
	if got := f.read("x.bin"); got != "data" {
		t.Errorf("got %q", got)
	}
}
