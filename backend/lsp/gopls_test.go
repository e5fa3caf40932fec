package lsp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"transom/backend/lsp"
	"transom/backend/lsp/lsptest"
	"transom/backend/secret"
	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

const cart = "package cart\n\n// Total adds up.\nfunc Total() int { return 1 }\n"

func TestAWriteIsBlamedForItsOwnErrorsOnly(t *testing.T) {
	lsptest.Gopls(t)
	r := newRig(t, workspacetest.New(t, map[string]string{
		"go.mod": lsptest.Module, "cart/cart.go": cart + "\nvar _ = old\n",
		"till/till.go": "package till\n\nimport \"shop/cart\"\n\nvar Sum = cart.Total()\n",
	}), ".go = gopls")

	equal(t, r.write("cart/cart.go", cart+"\n\n\nvar _ = old\n", ample), "")
	equal(t, r.write("cart/cart.go", "package cart\n\nvar _ = fresh\nvar _ = old\n", ample), "cart/cart.go:3: undefined: fresh\ntill/till.go:5: undefined: cart.Total")
	equal(t, r.write("cart/new.go", cart+"\nvar _ = newer\n", ample), "cart/new.go:6: undefined: newer")

	// What a command breaks is not the next write's doing.
	r.project.Write("till/till.go", "package till\n\nvar Sum = broken\n")
	r.Changed([]string{"till"})
	equal(t, r.write("cart/cart.go", "package cart\n", ample), "")
	equal(t, r.write("cart/new.go", cart, ample), "")
	r.until("running 0, till/till.go:3:11")
}

func TestTheEditorsRequestsOnFilesAsPeopleSaveThem(t *testing.T) {
	lsptest.Gopls(t)
	const odd, marked = "cart/价 格#%.go", "\uFEFFpackage cart; var A = Total()\r\n\r\nvar B = Total()\r\n"
	r := newRig(t, workspacetest.New(t, map[string]string{"go.mod": lsptest.Module, "cart/cart.go": cart, "cart/marked.go": marked, odd: "package cart\r\n"}), ".go = gopls")
	ctx, file, must := t.Context(), r.file(odd), r.project.Must

	r.Hold([]workspace.Path{file})
	r.Edit(file, new("package cart\n\nvar _, _ = \"😀价\", Tot\n"))
	r.until("running 0, " + odd + ":3:19")
	suggestions, err := r.Complete(ctx, file, lsp.CodePosition{Line: 3, Column: 22}, "")
	must(err)
	equal(t, suggestions.Items[0].Label, "Total")
	equal(t, suggestions.Items[0].Start.Column, 19)

	const unsaved = "package cart\n\nvar _, _ = \"😀价\", Total( )\n"
	at := lsp.CodePosition{Line: 3, Column: 19}
	r.Edit(file, new(unsaved))
	r.Changed([]string{odd})
	hover, err := r.Hover(ctx, file, at)
	must(err)
	equal(t, strings.Contains(hover, "Total adds up."), true)
	places, err := r.Definition(ctx, file, at)
	must(err)
	equal(t, fmt.Sprint(places), "[{cart/cart.go false {{4 6} {4 11}} func  Total () int { return 1 }}]")
	places, err = r.References(ctx, file, at)
	must(err)
	equal(t, len(places), 4)
	equal(t, places[3].Path+" "+places[3].Match, odd+" Total")
	formatted, err := r.Format(ctx, file, 4, false)
	must(err)
	equal(t, formatted.After, strings.Replace(unsaved, "( )", "()", 1))
	symbols, err := r.Symbols(ctx, "Total")
	must(err)
	equal(t, slices.ContainsFunc(symbols, func(s lsp.OutlineItem) bool { return s.Path == "cart/cart.go" && s.Kind == "function" }), true)

	// Nobody tells the server of this change, and the rename must still fit it.
	r.project.Write("cart/marked.go", strings.Replace(marked, "\r\n", "\r\n\r\n", 1))
	_, err = r.Rename(ctx, file, at, "1x")
	fails(t, err, "gopls: invalid identifier")
	renaming, err := r.Rename(ctx, file, at, "Sum")
	must(err)
	must(r.project.ReplaceAll(renaming.Writes))
	r.project.Expect("cart/cart.go", strings.ReplaceAll(cart, "Total", "Sum"))
	r.project.Expect("cart/marked.go", "\uFEFFpackage cart; var A = Sum()\r\n\r\n\r\nvar B = Sum()\r\n")
	r.project.Expect(odd, "package cart\r\n")
	equal(t, renaming.Unsaved[0], lsp.CodeRewrite{Path: odd, Before: unsaved, After: strings.Replace(unsaved, "Total", "Sum", 1)})

	// The unsaved text goes with its tab.
	r.Changed([]string{"cart"})
	r.until("running 0, " + odd + ":3:19")
	r.Hold(nil)
	r.until("running 0")
}

func TestARenameLeavesAloneUnsavedTextThatTheServerHasNotSeen(t *testing.T) {
	lsptest.Gopls(t)
	const user = "package cart\n\nvar A = Total()\n"
	r := newRig(t, workspacetest.New(t, map[string]string{"go.mod": lsptest.Module, "cart.go": cart, "user.go": user}), ".go = gopls")
	r.Edit(r.file("user.go"), new(strings.Repeat("// Too much for a server.\n", lsp.MaxDocumentBytes/20)+user))
	_, err := r.Rename(t.Context(), r.file("cart.go"), lsp.CodePosition{Line: 4, Column: 6}, "Sum")
	fails(t, err, "Save user.go first")
}

func TestAKeyThatAPreviewCutsIsStillHidden(t *testing.T) {
	lsptest.Gopls(t)
	const key = "sk-preview-0123456789abcdefghijklmnopqrstuvwxyz"
	secret.Learn(key)
	user := "package cart\n\nvar A, B = Total(), `" + strings.Repeat(" ", 170) + key + "`\n"
	r := newRig(t, workspacetest.New(t, map[string]string{"go.mod": lsptest.Module, "cart.go": cart, "user.go": user}), ".go = gopls")
	places, err := r.References(t.Context(), r.file("cart.go"), lsp.CodePosition{Line: 4, Column: 6})
	r.project.Must(err)
	equal(t, strings.Fields(secret.Scrub(places[1].After))[2], strings.Fields(secret.Scrub(key + "…"))[0])
}
