package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"strings"
)

// source reads what reflection can't tell: constants, parameter names and comments.
type source struct {
	root     string
	packages map[string][]ast.Decl
}

func newSource(root string) *source { return &source{root: root, packages: map[string][]ast.Decl{}} }

func (s *source) declarations(goType reflect.Type) []ast.Decl {
	dir, ours := strings.CutPrefix(goType.PkgPath(), "transom/")
	if _, parsed := s.packages[dir]; ours && !parsed {
		names, _ := filepath.Glob(filepath.Join(s.root, dir, "*.go"))
		for _, name := range names {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			if err != nil {
				panic(err)
			}
			s.packages[dir] = append(s.packages[dir], file.Decls...)
		}
	}
	return s.packages[dir]
}

// constants returns the quoted values of the constants of a string type.
func (s *source) constants(goType reflect.Type) []string {
	var values []string
	for _, declaration := range s.declarations(goType) {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		for _, spec := range group.Specs {
			if constant, ok := spec.(*ast.ValueSpec); ok && constant.Type != nil && types.ExprString(constant.Type) == goType.Name() {
				values = append(values, types.ExprString(constant.Values[0]))
			}
		}
	}
	return values
}

func (s *source) method(receiver reflect.Type, name string) (doc string, parameters []string) {
	for _, declaration := range s.declarations(receiver) {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Recv == nil || function.Name.Name != name || types.ExprString(function.Recv.List[0].Type) != "*"+receiver.Name() {
			continue
		}
		for _, field := range function.Type.Params.List {
			for _, identifier := range field.Names {
				parameters = append(parameters, identifier.Name)
			}
		}
		doc = strings.Join(strings.Fields(function.Doc.Text()), " ")
	}
	return doc, parameters
}
