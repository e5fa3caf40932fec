package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	words "mvdan.cc/sh/v3/shell"

	"transom/backend/shell"
	"transom/backend/workspace"
)

// Spec says which files a server is for, and how it is started.
type Spec struct {
	// Kinds are extensions in lower case, with their dot, or the names in languageIDs.
	Kinds   []string
	Command string

	options map[string]any
	// marker begins the title of the progress by which the server brackets each round of diagnostics.
	marker string
}

// Known are the servers that need no setting. Of two for one kind of file, the first that is installed runs.
var Known = []Spec{
	{
		Kinds: []string{".go", "go.mod", "go.work"}, Command: "gopls", marker: "diagnosing",
		// By default, errors in other packages come a second late, and nothing says that they have come.
		options: map[string]any{"diagnosticsDelay": "0s", "verboseWorkDoneProgress": true},
	},
	{
		Kinds: []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"}, Command: "typescript-language-server --stdio",
		// By default, it downloads packages of types unasked.
		options: map[string]any{"disableAutomaticTypingAcquisition": true},
	},
	{Kinds: []string{".py", ".pyi"}, Command: "pyright-langserver --stdio"},
	{Kinds: []string{".py", ".pyi"}, Command: "basedpyright-langserver --stdio"},
	{Kinds: []string{".rs"}, Command: "rust-analyzer"},
	{Kinds: []string{".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx"}, Command: "clangd"},
}

// languageIDs has the protocol's name for each kind of file whose extension is not that name.
var languageIDs = map[string]string{
	"go.mod": "go.mod", "go.work": "go.work",
	".ts": "typescript", ".mts": "typescript", ".cts": "typescript", ".tsx": "typescriptreact",
	".js": "javascript", ".mjs": "javascript", ".cjs": "javascript", ".jsx": "javascriptreact",
	".py": "python", ".pyi": "python", ".rs": "rust", ".rb": "ruby", ".cs": "csharp", ".kt": "kotlin", ".hs": "haskell",
	".h": "c", ".cc": "cpp", ".cxx": "cpp", ".hh": "cpp", ".hpp": "cpp", ".hxx": "cpp",
	".sh": "shellscript", ".bash": "shellscript", ".md": "markdown", ".yml": "yaml", ".ex": "elixir", ".exs": "elixir",
	".ml": "ocaml", ".tex": "latex", ".tf": "terraform", ".pl": "perl", ".jl": "julia", ".erl": "erlang",
}

func kindOf(path string) string {
	if name := filepath.Base(path); languageIDs[name] != "" {
		return name
	}
	return strings.ToLower(filepath.Ext(path))
}

// Covers reports whether any of the servers is for any of the files.
func Covers(specs []Spec, files []workspace.Path) bool {
	return slices.ContainsFunc(files, func(file workspace.Path) bool {
		return slices.ContainsFunc(specs, func(spec Spec) bool { return slices.Contains(spec.Kinds, kindOf(file.Abs)) })
	})
}

func languageOf(path string) string {
	kind := kindOf(path)
	if id, named := languageIDs[kind]; named {
		return id
	}
	return strings.TrimPrefix(kind, ".")
}

// ParseSpec reads an entry of the settings, such as ".rb .rake = solargraph stdio".
func ParseSpec(text string) (Spec, error) {
	kinds, command, _ := strings.Cut(text, "=")
	spec := Spec{Command: strings.TrimSpace(command)}
	for kind := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(kinds, ",", " "))) {
		spec.Kinds = append(spec.Kinds, "."+strings.TrimLeft(kind, "*."))
	}
	odd := func(kind string) bool { return kind == "." || strings.ContainsAny(kind[1:], `./\*?`) }
	if len(spec.Kinds) == 0 || slices.ContainsFunc(spec.Kinds, odd) || spec.program() == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return Spec{}, errors.New("Give extensions with spaces between them, then = and one command, as in .rb .rake = solargraph stdio.")
	}
	for _, known := range Known {
		if known.Name() == spec.Name() {
			spec.options, spec.marker = known.options, known.marker
		}
	}
	return spec, nil
}

func (s Spec) program() string {
	fields, err := words.Fields(s.Command, nil)
	if err != nil || len(fields) == 0 {
		return ""
	}
	return fields[0]
}

// Name is what the user knows the server by.
func (s Spec) Name() string {
	return strings.TrimSuffix(strings.TrimSuffix(filepath.Base(s.program()), ".exe"), "-langserver")
}

// Installed reports whether the server's program is there. A relative path starts at root.
func (s Spec) Installed(ctx context.Context, root string) bool {
	program := s.program()
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(root, program)
	}
	_, err := shell.FindProgram(ctx, program)
	return err == nil
}
