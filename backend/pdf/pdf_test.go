// Each package that opens a PDF compiles PDFium, so the tests of file_read and of mentions are here too.
package pdf_test

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"transom/backend/mention"
	"transom/backend/ocr/ocrtest"
	"transom/backend/pdf"
	"transom/backend/pdf/pdftest"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/tool/filetool"
	"transom/backend/tool/tooltest"
	"transom/backend/workspace/workspacetest"
)

type args = map[string]any

var report = pdftest.New(pdftest.Text("Annual report", "Sales rose."), pdftest.Chinese("销售额增长了，利润也是。"), pdftest.Page{}, pdftest.Text("The end"))

// bench is a project with the file a.pdf, and a blind model.
type bench struct {
	workspacetest.Project
	*tooltest.Session
	t *testing.T
}

func newBench(t *testing.T, content string) bench {
	return bench{workspacetest.New(t, map[string]string{"a.pdf": content}), &tooltest.Session{Allowed: tool.Limits{Blind: true}}, t}
}

func (b bench) try(a args) (tool.Result, error) {
	a["path"] = "a.pdf"
	return b.Call(b.t.Context(), filetool.All(b.Workspace, permission.NewGate(b.Workspace, b.Abs("home"), b.Abs("home/spill")))[0], a)
}

func (b bench) read(a args, wants ...string) tool.Result {
	b.t.Helper()
	result, err := b.try(a)
	b.Must(err)
	for _, want := range wants {
		if !strings.Contains(result.Content, want) {
			b.t.Errorf("%v gave\n%.2000s\nwithout\n%s", a, result.Content, want)
		}
	}
	return result
}

func (b bench) refuses(a args, reason string) {
	b.t.Helper()
	_, err := b.try(a)
	b.ExpectError(err, reason)
}

func TestAPDFIsReadByPage(t *testing.T) {
	b := newBench(t, report)
	b.read(args{}, "[Page 1 of 4]\nAnnual report\nSales rose.\n\n[Page 2 of 4]\n销售额增长了，利润也是。\n\n[Page 3 of 4, no text]\n\n[Page 4 of 4]\nThe end")
	if got := b.read(args{"offset": 2, "limit": 1}, "[Page 2 of 4]", "Continue with offset 3"); got.Display.Summary != "Read a.pdf, page 2 of 4" || got.Pictures != nil {
		t.Errorf("a blind model got %+v", got)
	}
	b.refuses(args{"offset": 5}, "which has 4 pages")

	b.Allowed.Blind = false
	b.read(args{}, "read it alone with limit 1")
	drawn, err := png.DecodeConfig(strings.NewReader(string(b.read(args{"limit": 1}, "Annual report").Pictures[0].Data)))
	if err != nil || drawn.Height != 1568 {
		t.Errorf("the page's picture is %+v, %v", drawn, err)
	}
}

func TestFollowingTheNotesGivesEveryLineOfALongPDF(t *testing.T) {
	var pages []pdftest.Page
	var want, got string
	for page, length := range []int{10, 10, 70, 10} {
		var lines []string
		for line := range length {
			lines = append(lines, fmt.Sprintf("This is line %d of page %d, and it has some more words.", line, page))
		}
		pages, want = append(pages, pdftest.Text(lines...)), want+strings.Join(lines, "")
	}
	b := newBench(t, pdftest.New(pages...))
	b.Allowed.ResultBytes = 2000
	for offset, column := 1, 0; offset > 0; {
		content := b.read(args{"offset": offset, "column": column}).Content
		if offset, column = 0, 0; len(content) > b.Allowed.ResultBytes {
			t.Fatalf("a result has %d bytes", len(content))
		}
		for line := range strings.SplitSeq(content, "\n") {
			if _, next, goesOn := strings.Cut(line, "Continue with "); goesOn {
				_, _ = fmt.Sscanf(next, "offset %d and column %d", &offset, &column)
			} else if !strings.HasPrefix(line, "[Page") {
				got += line
			}
		}
	}
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAScanIsReadByOCROrElseShown(t *testing.T) {
	ocrtest.Need(t)
	sheet, _ := png.Decode(strings.NewReader(ocrtest.Chinese))
	scan := pdftest.Scan(sheet)
	scan.Content += " BT /Latin 8 Tf 300 20 Td (7) Tj ET"
	b := newBench(t, pdftest.New(slices.Repeat([]pdftest.Page{scan}, 7)...))
	b.read(args{"offset": 7}, "[Page 7 of 7, read by OCR]\n", "文件已经保存到服务器")
	if got := b.LiveOutput(); got != "Reading page 7 of 7 by OCR\n" {
		t.Errorf("the progress was %q", got)
	}

	t.Setenv("PATH", t.TempDir())
	b.read(args{}, "[Page 5 of 7, a scan that was not read]", "Continue with offset 6", "Install it with: ")
	b.Allowed.Blind = false
	if got := b.read(args{"offset": 7}).Pictures; len(got) != 1 || got[0].Name != "a.pdf, page 7" {
		t.Errorf("a model that sees got %d pictures", len(got))
	}
}

func TestAPDFIsJudgedByItsBytes(t *testing.T) {
	binary := strings.Replace(report, "\n", "\n%\xe2\xe3\xcf\xd3\n", 1)
	for _, saved := range []string{"\uFEFF" + report, "HTTP/1.1 200 OK\r\n\r\n" + binary, report + "\x00\x00", strings.Split(report, "startxref")[0]} {
		newBench(t, saved).read(args{"limit": 1}, "[Page 1 of 4]\nAnnual report")
	}
	newBench(t, "A PDF begins with %PDF-1.7").read(args{}, "1\tA PDF begins")
	newBench(t, pdftest.Locked(report)).refuses(args{}, "needs a password")
	newBench(t, report[:40]).refuses(args{}, "damaged or cut short")
	huge := newBench(t, report)
	huge.Must(os.Truncate(huge.Abs("a.pdf"), pdf.MaxBytes+1))
	huge.refuses(args{}, "over 100 MB")
}

func TestAMentionedPDFGivesItsPages(t *testing.T) {
	b := newBench(t, report)
	path, err := b.Resolve("a.pdf")
	b.Must(err)
	for want, ref := range map[string]mention.Ref{
		"[Page 4 of 4]\nThe end": {First: 4, Last: 9},
		"[Page 1 of 4]\nAnnual report\nSales rose.\n\n[Page 2 of 4]\n销\n[Cut to fit. file_read has the rest, from offset 2.]": {},
	} {
		if got, err := mention.PDF(t.Context(), "", path, ref, 60); got.Content != want || err != nil {
			t.Errorf("got %q, %v; want %q", got.Content, err, want)
		}
	}
}

func TestAStopEndsAPageThatTakesLongAndSparesTheNextPDF(t *testing.T) {
	slow := pdftest.Page{Content: strings.Repeat("0 0 m 612 792 l 0 792 l 612 0 l f ", 20_000)}
	document, err := pdf.Open(t.Context(), "", []byte(pdftest.New(slow)))
	if err != nil {
		t.Fatal(err)
	}
	defer document.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := document.Draw(ctx, 1, 3000); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("drawing ended with %v", err)
	}
	if texts, pages, err := pdf.Texts(t.Context(), "", []byte(report), 1); !slices.Equal(texts, []string{"Annual report\nSales rose."}) || pages != 4 {
		t.Errorf("got %q of %d pages, %v", texts, pages, err)
	}
}

func BenchmarkTenPages(b *testing.B) {
	page := pdftest.Text(slices.Repeat([]string{"Ten words in a line, and sixty lines to a page."}, 60)...)
	data := []byte(pdftest.New(slices.Repeat([]pdftest.Page{page}, 10)...))
	read := func() {
		if _, _, err := pdf.Texts(b.Context(), "", data, 48_000); err != nil {
			b.Fatal(err)
		}
	}
	read() // compiles PDFium
	for b.Loop() {
		read()
	}
}
