package wording

import (
	"go/ast"
	"go/token"
	"regexp"
	"strconv"
	"strings"
)

var (
	verb = regexp.MustCompile(`%(?:\[\d+\])?[-+#0]*\d*(?:\.\d+)?[a-zA-Z%]`)
	word = regexp.MustCompile(`[A-Za-z]+`)
	// prose is two words in a row, of which one may be a value.
	prose = regexp.MustCompile(`(?:^|[ (“])[A-Za-z][a-z']*[a-zA-Z][,:;.]? [(“]?(?:[A-Za-z]{2}|a |%)|%[a-z][,:;.]? [a-z]{3}|^A [a-z]`)
	// code is SQL, markup, a command line, or a note in brackets for the model.
	code         = regexp.MustCompile(`\b(?:SELECT|INSERT|UPDATE|DELETE|CREATE|PRAGMA|WHERE|AND|BY|JOIN)\b|[=>] \?|^[<\[]|^[a-z-]+ -`)
	continuation = regexp.MustCompile(`^(?:[,;] | [a-z])`)
	// neighbours are the values that stand for a sentence before or after, which the page takes by itself.
	neighbours = regexp.MustCompile(`^%[sw]( [A-Z][a-z ]|[A-Za-z])|(\.) ?%[sw]$`)
	// unshown are the calls that look for a text, or only log it.
	unshown = regexp.MustCompile(`^(?:strings|bytes)\.(?:Contains|Has|Cut|Fields|Index|Equal|TrimPrefix)|^(?:regexp|slog|exec)\.|^fmt\.Sscan|^(?:panic|mentions|has|lazily)$|\.(?:mentions|Deferred)$`)
)

// extractor gathers the messages of a declaration.
type extractor struct {
	// labelsOnly leaves out errors and sentences.
	labelsOnly bool
	messages   []string
}

func (e *extractor) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ImportSpec, *ast.Field:
		return false
	case *ast.CallExpr:
		name := nameOf(node.Fun)
		if unshown.MatchString(name) || e.labelsOnly && (name == "errors.New" || name == "fmt.Errorf") {
			e.visitFunctions(node)
			return false
		}
		if name == "count" && len(node.Args) == 3 {
			e.addCounted(node.Args[1:])
			return false
		}
	case *ast.KeyValueExpr:
		if nameOf(node.Key) == "Kind" {
			return false
		}
	case *ast.BasicLit:
		e.add(e.format(node))
	case *ast.BinaryExpr:
		if node.Op == token.ADD {
			e.add(e.format(node))
			return false
		}
	}
	return true
}

// visitFunctions looks only at the functions that are written in a call.
func (e *extractor) visitFunctions(call *ast.CallExpr) {
	ast.Inspect(call, func(node ast.Node) bool {
		function, ok := node.(*ast.FuncLit)
		if ok {
			ast.Inspect(function, e.visit)
		}
		return !ok
	})
}

// format gives a sum of strings as a format, with %s for each part that is not a literal.
func (e *extractor) format(expr ast.Expr) string {
	if text, ok := literal(expr); ok {
		return text
	}
	if sum, ok := expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return e.format(sum.X) + e.format(sum.Y)
	}
	if _, ok := expr.(*ast.BasicLit); !ok {
		ast.Inspect(expr, e.visit)
	}
	return "%s"
}

// add takes each line by itself, as the page does.
func (e *extractor) add(format string) {
	if code.MatchString(strings.TrimSpace(format)) {
		return
	}
	if continuation.MatchString(format) {
		format = "%s" + format
	}
	for line := range strings.Lines(format) {
		line = verb.ReplaceAllStringFunc(strings.TrimSpace(line), plainVerb)
		line = strings.TrimSpace(neighbours.ReplaceAllString(strings.ReplaceAll(line, "%s%s", "%s"), "$1$2"))
		isSentence := strings.HasSuffix(line, ".") || strings.Contains(line, ". ")
		if prose.MatchString(line) && (!e.labelsOnly || !isSentence) {
			e.messages = append(e.messages, line)
		}
	}
}

// addCounted takes the nouns of count(n, "file", "files").
func (e *extractor) addCounted(nouns []ast.Expr) {
	for _, noun := range nouns {
		if text, ok := literal(noun); ok {
			e.add("%d " + text)
		}
	}
}

// plainVerb keeps what the page needs to know of a value: it is a number, a quotation, an error or any text.
func plainVerb(verb string) string {
	switch letter := verb[len(verb)-1:]; letter {
	case "d", "f", "g", "o":
		return "%d"
	case "w", "v":
		return "%w"
	case "q", "%":
		return "%" + letter
	default:
		return "%s"
	}
}

func literal(expr ast.Expr) (string, bool) {
	lit, ok := expr.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(lit.Value)
	return text, err == nil
}

func nameOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return nameOf(expr.X) + "." + expr.Sel.Name
	default:
		return ""
	}
}

// declarations gives a file's functions, variables and constants, each under its first name.
func declarations(file *ast.File) (names []string, nodes []ast.Node) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names, nodes = append(names, decl.Name.Name), append(nodes, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok {
					names, nodes = append(names, value.Names[0].Name), append(nodes, value)
				}
			}
		}
	}
	return names, nodes
}
