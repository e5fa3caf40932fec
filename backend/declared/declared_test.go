package declared

import (
	"slices"
	"testing"

	"transom/backend/workspace/workspacetest"
)

func TestDeclarationsAreToldFromStatements(t *testing.T) {
	for line, want := range map[string]string{
		"func (c *Cart) Total() int {": "method Total", "func Map[T any](x T) {": "function Map", "type Cart struct {": "class Cart",
		"export default async function load(a) {": "function load", "export type Id = string;": "class Id", "export const taxRate = 3;": "variable taxRate",
		"  async #read(path: string): Promise<void> {": "method #read", "    def итог(self):": "function итог", "class Cart(Base, Other):": "class Cart",
		"pub(crate) const fn parse(s: &str) {": "function parse", "static char *name_of(int id) {": "method name_of", "  public List<Item> items() {": "method items",
		"  if(ready) {": "", "  } else if (a) {": "", "  const local = 1;": "", "  total(items);": "", "  struct cart *c;": "", "  type Cart,": "",
		"  each(items, function (item) {": "", "\tdefer func() {": "", "// func old() {": "", "  test('x', () => {": "",
	} {
		got := ""
		for _, found := range In("a", line) {
			got = found.Kind + " " + found.Name
		}
		if got != want {
			t.Errorf("%q declares %q, want %q", line, got, want)
		}
	}
	if got := In("A.MD", "# Shop\n```\n# comment\n```\n## Prices ##\n"); len(got) != 2 || got[1] != (Declaration{"Prices", "heading", "A.MD", 5, 1}) {
		t.Errorf("got the headings %v", got)
	}
}

func TestNamedFindsDeclarationsAndNotUses(t *testing.T) {
	p := workspacetest.New(t, map[string]string{"a.go": "func main() { SubTotal() }\r\n\r\nfunc SubTotal() {}\r\n", "notes.txt": "def total"})
	got, complete, err := Named(t.Context(), p.Root(), "total")
	if err != nil || !complete || !slices.Equal(got, []Declaration{{"SubTotal", "function", "a.go", 3, 6}}) {
		t.Errorf("got %v, %v, %v", got, complete, err)
	}
}
