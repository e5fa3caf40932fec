package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/workspace"
)

const maxProjectSymbols = 500

// symbolKinds are in the protocol's order.
var symbolKinds = strings.Fields(`symbol file module namespace package class method property field constructor enum interface
	function variable constant string number boolean array object key null member struct event operator type`)

// OutlineItem is a declaration. Start is where its name is, and Depth counts the declarations around it.
type OutlineItem struct {
	Name      string       `json:"name"`
	Kind      string       `json:"kind"`
	Detail    string       `json:"detail"`
	Container string       `json:"container"`
	Path      string       `json:"path"`
	Start     CodePosition `json:"start"`
	LastLine  int          `json:"lastLine"`
	Depth     int          `json:"depth"`
}

func nameOfKind(names []string, value gjson.Result) string {
	if kind := value.Get("kind").Uint(); kind < uint64(len(names)) {
		return names[kind]
	}
	return names[0]
}

func readSymbol(symbol gjson.Result, path string) OutlineItem {
	return OutlineItem{
		Name: symbol.Get("name").Str, Kind: nameOfKind(symbolKinds, symbol), Detail: symbol.Get("detail").Str, Container: symbol.Get("containerName").Str, Path: path,
		Start: readRange(firstOf(symbol, "selectionRange", "location.range")).Start, LastLine: readRange(firstOf(symbol, "range", "location.range")).End.Line,
	}
}

// Outline returns a file's declarations in order, each before those inside it.
func (m *Manager) Outline(ctx context.Context, file workspace.Path) ([]OutlineItem, error) {
	answer, err := m.ask(ctx, file, "documentSymbol", "documentSymbolProvider", object{})
	items := []OutlineItem{}
	var add func(symbols gjson.Result, container string, depth int)
	add = func(symbols gjson.Result, container string, depth int) {
		for _, symbol := range symbols.Array() {
			item := readSymbol(symbol, file.Name)
			if item.Depth = depth; depth > 0 {
				item.Container = container
			}
			items = append(items, item)
			add(symbol.Get("children"), item.Name, depth+1)
		}
	}
	add(answer, "", 0)
	slices.SortStableFunc(items, func(a, b OutlineItem) int { return a.Start.compare(b.Start) })
	return items, err
}

// Symbols asks the servers that run for the project's declarations that fit a query. It fails only if all of them do.
func (m *Manager) Symbols(ctx context.Context, query string) ([]OutlineItem, error) {
	m.mu.Lock()
	connections := slices.DeleteFunc(m.connections(), func(c *connection) bool { return !c.offers("workspaceSymbolProvider") })
	m.mu.Unlock()
	items := []OutlineItem{}
	failures := 0
	for _, c := range connections {
		answer, err := c.call(ctx, "workspace/symbol", object{"query": query})
		if err != nil {
			if failures++; failures == len(connections) {
				return items, err
			}
		}
		for _, symbol := range answer.Array() {
			abs := absOf(symbol.Get("location.uri").Str)
			if file := m.options.Workspace.PathOf(abs); abs != "" && !file.Outside && len(items) < maxProjectSymbols {
				items = append(items, readSymbol(symbol, file.Name))
			}
		}
	}
	return items, nil
}
