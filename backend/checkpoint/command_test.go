//go:build unix

package checkpoint

import (
	"testing"
	"time"
)

func TestWhatACommandChanges(t *testing.T) {
	const ignoring = "printf '.env\\nbuild/\\n' >.gitignore; echo key >.env; mkdir build; echo o >build/o; echo 1 >a;"
	const rules = ".env\nbuild/"
	for name, test := range map[string]struct {
		setup, command string
		want           []string
	}{
		"nothing":           {"echo 1 >a", "cat a; touch a; echo 1 >a; echo 2 >b; rm b", nil},
		"content":           {"echo 1 >a; echo 2 >b", "echo 3 >a; rm b; : >c", []string{"a 1 3", "b 2 -", "c - "}},
		"modes":             {"echo 1 >a; mkdir d", "chmod 755 a; chmod 700 d", []string{"a 1 1(755)", "d / /(700)"}},
		"links":             {"mkdir d; echo 1 >d/a; ln -s d l", "rm l; ln -s gone l; ln -s d m; ln -s . loop", []string{"l ->d ->gone", "loop - ->.", "m - ->d"}},
		"empty folders":     {"mkdir d", "rmdir d; mkdir -p e/f", []string{"d / -", "e - /", "e/f - /"}},
		"types":             {"echo 1 >a; mkdir d; echo 2 >d/b", "rm -r a d; mkdir a; echo 3 >a/c; ln -s a d", []string{"a 1 /", "a/c - 3", "d / ->a", "d/b 2 -"}},
		"size and time":     {"echo 1 >a; touch -t 202001010000 a", "echo 2 >a; touch -t 202001010000 a", []string{"a 1 2"}},
		"move":              {"mkdir d; echo 1 >d/a", "mv d e; echo 2 >e/a", []string{"d / -", "d/a 1 -", "e - /", "e/a - 2"}},
		"swap":              {"echo 1 >a; echo 2 >b", "mv a c; mv b a; mv c b", []string{"a 1 2", "b 2 1"}},
		"copy with times":   {"echo 1 >a; echo 2 >b; touch -t 202001010000 a b", "cp -p a b", []string{"b 2 1"}},
		"hard link":         {"echo 1 >a; ln a b", "echo 2 >a", []string{"a 1 2", "b 1 2"}},
		"pipe":              {"mkfifo p; echo 1 >a", "rm a; mkfifo a", []string{"a 1 -", "a: not a regular file"}},
		"the project":       {"echo 1 >a", `rm -rf "$PWD"`, []string{"a 1 -"}},
		"everything":        {ignoring + "mkdir .git", "rm -rf .git .gitignore .env *", []string{".gitignore " + rules + " -", "a 1 -", ".env: ignored", ".git: git's own data", "build: ignored"}},
		"ignored changes":   {ignoring, "echo more >>.env; rm -r build", []string{".env: ignored", "build: ignored"}},
		"ignored is made":   {"echo build >.gitignore", "mkdir build; echo o >build/o", []string{"build: ignored"}},
		"no longer ignored": {ignoring, "rm .gitignore a", []string{".gitignore " + rules + " -", "a 1 -"}},
		"freed and changed": {ignoring, ": >.gitignore; echo more >>.env", []string{".gitignore " + rules + " ", ".env: ignored"}},
		"newly ignored":     {"mkdir d; echo 1 >d/a; echo 2 >d/b; echo 3 >d/c", "echo d >.gitignore; rm d/a; echo 4 >d/b", []string{".gitignore - d", "d/a 1 -", "d/b 2 4"}},
		"a new repository":  {"echo '*.log' >.gitignore; mkdir d; echo 1 >d/a.log", "mkdir d/.git", nil},
		"ignored is moved":  {ignoring, "mv .env saved; mv build out", []string{"out - / ?", "out/o - o ?", "saved - key ?", ".env: ignored", "build: ignored"}},
	} {
		// A fresh stat is never trusted and an old one is, so these take different ways.
		for age, pause := range map[string]time.Duration{"fresh": 0, "old": 60 * time.Millisecond} {
			t.Run(name+"/"+age, func(t *testing.T) {
				t.Parallel()
				r := newRig(t, test.setup)
				time.Sleep(pause)
				r.expect(r.command(test.command), test.want...)
				r.expect(must(r.another().begin("b").End()))
			})
		}
	}
}
