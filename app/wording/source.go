package wording

import (
	_ "embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
)

//go:embed english.txt
var englishList string

// source is what the Go code says.
type source struct {
	// homes has the catalog in which each message belongs: that of the first package to say it.
	homes map[string]string
	// idle has the entries of english.txt that name nothing.
	idle map[string]bool
	// words has every word in the code's text.
	words map[string]bool
	// english has all of its entries.
	english map[string]bool
}

func readSource(repository fs.FS, english string) (*source, error) {
	s := &source{homes: map[string]string{}, idle: map[string]bool{}, words: map[string]bool{}, english: map[string]bool{}}
	for line := range strings.Lines(english) {
		entries := strings.Fields(line)
		if message, ok := strings.CutPrefix(line, "> "); ok {
			entries = []string{strings.TrimSpace(message)}
		} else if strings.HasPrefix(line, "#") {
			continue
		}
		for _, entry := range entries {
			s.english[entry], s.idle[entry] = true, true
		}
	}
	for _, root := range []string{"backend", "app"} {
		err := fs.WalkDir(repository, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && (s.staysEnglish(name) || entry.Name() == "testdata" || strings.HasSuffix(name, "test")):
				return fs.SkipDir
			case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || s.staysEnglish(name):
				return nil
			}
			return s.readFile(repository, name)
		})
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *source) staysEnglish(entry string) bool {
	delete(s.idle, entry)
	return s.english[entry]
}

func (s *source) readFile(repository fs.FS, name string) error {
	text, err := fs.ReadFile(repository, name)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, word := range word.FindAllString(string(text), -1) {
		s.words[word] = true
	}
	// A tool's errors and sentences are its result, for the model. Its labels are the lines of the timeline.
	found := extractor{labelsOnly: strings.HasPrefix(name, "backend/tool/")}
	names, nodes := declarations(file)
	for i, node := range nodes {
		if !s.staysEnglish(path.Dir(name) + ":" + names[i]) {
			ast.Inspect(node, found.visit)
		}
	}
	s.add(strings.Split(name, "/")[1], found.messages...)
	return nil
}

func (s *source) add(home string, messages ...string) {
	for _, message := range messages {
		if !s.staysEnglish(message) && s.homes[message] == "" {
			s.homes[message] = home + ".json"
		}
	}
}

// lacks gives a word of a composed message that the code no longer has, which is all that can be checked of one.
func (s *source) lacks(message string) string {
	for _, word := range word.FindAllString(verb.ReplaceAllString(message, " "), -1) {
		if !s.words[word] {
			return word
		}
	}
	return ""
}
