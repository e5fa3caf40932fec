package pdf_test

import (
	"net/http"
	"testing"

	"transom/backend/pdf/pdftest"
	"transom/backend/permission"
	"transom/backend/tool/tooltest"
	"transom/backend/tool/webtool"
	"transom/backend/web/webtest"
	"transom/backend/workspace/workspacetest"
)

// This test is here because each package that opens a PDF compiles PDFium anew.
func TestAFetchedPDFIsTextByPage(t *testing.T) {
	internet := webtest.New(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = w.Write([]byte(pdftest.New(pdftest.Text("First"), pdftest.Text("Second"))))
	}))
	gate := permission.NewGate(workspacetest.New(t, nil).Workspace, t.TempDir(), t.TempDir())
	fetch := webtool.All(webtool.Options{Network: internet.Network, Gate: gate})[0]
	result, err := new(tooltest.Session).Call(t.Context(), fetch, map[string]any{"url": "a.example/paper"})
	if want := "https://a.example/paper\n\n[Page 1]\nFirst\n\n[Page 2]\nSecond"; err != nil || result.Content != want {
		t.Errorf("got %q, %v", result.Content, err)
	}
}
