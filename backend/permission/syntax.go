package permission

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// The limits bound the work for one command line. What lies past them is unreadable.
const (
	maxJudged  = 32 << 10
	maxNesting = 32
	maxFolders = 8
)

// lost stands for a folder that the line does not name, as after `cd "$dir"`.
const lost = ""

// script is what a command line would do, as far as its syntax tells.
type script struct {
	commands  []command
	redirects []redirect
	// unreadable says why the line may run commands that are not listed.
	unreadable string
	// murky marks syntax that can change what a command means, such as a function or arithmetic.
	murky bool
	// elaborate marks all but plain commands joined by pipes, &&, || and semicolons, which mean the same to bash and sh.
	elaborate bool

	depth, room int
}

// redirect is a file that the shell opens, from one of dirs.
type redirect struct {
	target word
	writes bool
	dirs   []string
}

// whereabouts are the folders that the shell may be in after a statement, by its outcome.
type whereabouts struct{ ok, failed []string }

func (w whereabouts) either() []string { return union(w.ok, w.failed) }

func union(a, b []string) []string {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
	if len(all) > maxFolders {
		return []string{lost}
	}
	return all
}

func readScript(line, dir string) *script {
	s := &script{room: maxListed}
	if runtime.GOOS == "windows" { // PowerShell has another syntax, and Git Bash has paths and links of its own
		s.elaborate, s.murky = true, strings.ContainsAny(line, "`$(){}@\\")
	}
	s.read(line, []string{dir})
	return s
}

// read goes on as far as it can, since the shell too runs what comes before a fault.
func (s *script) read(line string, dirs []string) []string {
	if len(line) > maxJudged {
		line, s.unreadable = line[:maxJudged], "it is too long"
	}
	if readDifferently(line) {
		s.unreadable = "shells differ on how to read it"
	}
	s.elaborate = s.elaborate || strings.Contains(line, "\\\n")
	var statements []*syntax.Stmt
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(line)) {
		if err != nil {
			s.unreadable = "its syntax is not valid"
			break
		}
		statements = append(statements, statement)
	}
	// Only now are the bodies of all here-documents filled in.
	return s.statements(statements, dirs).either()
}

// readDifferently finds what parser and shell may disagree on: the parser takes a
// carriage return for a space, and lets a backslash carry a comment on to the next line.
func readDifferently(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\\\n") && strings.Contains(line, "#") {
			return true
		}
	}
	return strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && unicode.IsControl(r) })
}

func (s *script) statements(list []*syntax.Stmt, dirs []string) whereabouts {
	after := whereabouts{dirs, dirs}
	for _, statement := range list {
		after = s.statement(statement, after.either())
	}
	return after
}

func (s *script) statement(statement *syntax.Stmt, dirs []string) whereabouts {
	for _, each := range statement.Redirs {
		s.redirect(each, statement, dirs)
	}
	after := whereabouts{dirs, dirs}
	if joined, ok := statement.Cmd.(*syntax.BinaryCmd); ok {
		after = s.joined(joined, dirs)
	} else if statement.Cmd != nil {
		after = s.nested(statement, dirs)
	}
	if statement.Background || statement.Coprocess || statement.Negated {
		s.elaborate = true
		all := union(dirs, after.either())
		return whereabouts{all, all}
	}
	return after
}

func (s *script) joined(joined *syntax.BinaryCmd, dirs []string) whereabouts {
	left := s.statement(joined.X, dirs)
	switch joined.Op {
	case syntax.AndStmt:
		right := s.statement(joined.Y, left.ok)
		return whereabouts{right.ok, union(left.failed, right.failed)}
	case syntax.OrStmt:
		right := s.statement(joined.Y, left.failed)
		return whereabouts{union(left.ok, right.ok), right.failed}
	}
	s.statement(joined.Y, dirs)
	return whereabouts{dirs, dirs}
}

func (s *script) nested(statement *syntax.Stmt, dirs []string) whereabouts {
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > maxNesting {
		s.unreadable = "it is nested too deeply"
		return whereabouts{dirs, dirs}
	}
	if words, simple := wordsOf(statement.Cmd); simple {
		for i := range words {
			words[i].room = &s.room
		}
		s.inside(statement.Cmd, dirs)
		return s.call(command{words: words, dirs: dirs}, statement.Redirs)
	}
	s.elaborate = true
	switch compound := statement.Cmd.(type) {
	case *syntax.Block:
		return s.statements(compound.Stmts, dirs)
	case *syntax.Subshell:
		s.statements(compound.Stmts, dirs)
		return whereabouts{dirs, dirs}
	}
	dirs = s.inside(statement.Cmd, dirs)
	return whereabouts{dirs, dirs}
}

// inside reads the statements within a node, each of which may or may not run.
func (s *script) inside(node syntax.Node, dirs []string) []string {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			dirs = union(dirs, s.statement(node, dirs).either())
			return false
		case *syntax.CmdSubst:
			s.elaborate = true
			s.statements(node.Stmts, dirs)
			return false
		case *syntax.WordIter:
			s.murky = s.murky || !isScratchVariable(node.Name.Value)
		case *syntax.ParamExp:
			s.murky = s.murky || evaluates(node)
		case *syntax.Assign:
			s.murky = s.murky || node.Index != nil || node.Array != nil
		case *syntax.FuncDecl, *syntax.CoprocClause, *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop, *syntax.TestClause, *syntax.ExtGlob:
			s.murky = true
		}
		return true
	})
	return dirs
}

// evaluates reports whether an expansion can assign to a variable, or run what one holds.
func evaluates(p *syntax.ParamExp) bool {
	return p.Excl || p.Index != nil || p.Slice != nil ||
		p.Exp != nil && (p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull || p.Exp.Op == syntax.OtherParamOps)
}

func (s *script) redirect(r *syntax.Redirect, statement *syntax.Stmt, dirs []string) {
	s.inside(r.Word, dirs)
	target := readWord(r.Word)
	target.room = &s.room
	if r.N != nil && strings.HasPrefix(r.N.Value, "{") {
		s.murky = true
	}
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		if s.elaborate = true; r.Hdoc != nil {
			s.inside(r.Hdoc, dirs)
		}
		return
	case syntax.DplIn, syntax.DplOut:
		if target.certainty == literal && strings.Trim(target.text, "0123456789-") == "" {
			return
		}
	case syntax.RdrAll, syntax.AppAll:
		// To sh, "&>" ends a command, and the words after it are another.
		s.murky = s.murky || statement.Cmd != nil && statement.Cmd.End().After(r.Pos())
		s.elaborate = true
	}
	if !isDevice(target.text) {
		s.redirects = append(s.redirects, redirect{target: target, writes: r.Op != syntax.RdrIn, dirs: dirs})
	}
}

func isDevice(name string) bool {
	return slices.Contains([]string{"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2"}, name)
}

// changeFolder follows cd, which takes ".." as written. It is taken to succeed if the folder is there now.
func changeFolder(arguments []word, dirs []string) (after whereabouts) {
	for _, dir := range dirs {
		next := lost
		if len(arguments) == 0 {
			next = withHome("~")
		} else if target := arguments[0]; len(arguments) == 1 && target.certainty != dynamic && !strings.HasPrefix(target.text, "-") {
			switch values := target.values(dir); {
			case len(values) != 1:
			case filepath.IsAbs(values[0]):
				next = filepath.Clean(values[0])
			case dir != lost:
				next = filepath.Join(dir, values[0])
			}
		}
		if after.ok = union(after.ok, []string{next}); next != lost && isFolder(next) {
			dir = next
		}
		after.failed = union(after.failed, []string{dir})
	}
	return after
}
