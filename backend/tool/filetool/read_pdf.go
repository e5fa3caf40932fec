package filetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"transom/backend/event"
	"transom/backend/ocr"
	"transom/backend/pdf"
	"transom/backend/picture"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const (
	maxScannedPages = 5
	maxFailure      = 150
	// pdfNoteRoom is for the advice on Tesseract, beyond noteRoom.
	pdfNoteRoom = 400
)

// pdfReader makes one result of a run of pages.
type pdfReader struct {
	*pdf.Document
	file      target
	session   tool.Session
	tesseract func() ocr.Tesseract
	// alone is set if one page was asked for, which then comes with its picture.
	alone    bool
	scans    int
	pictures []tool.Picture
}

// readPDF takes offset and limit for pages, and column for a byte of the first.
func readPDF(ctx context.Context, session tool.Session, file target, args readArgs) (tool.Result, error) {
	document, err := pdf.OpenFile(ctx, session.Limits().CacheDir, file.Path)
	if err != nil {
		return tool.Result{}, fmt.Errorf("the PDF %s can't be read: %w", file.Name, err)
	}
	defer document.Close()
	first := max(args.Offset, 1)
	if first > document.Pages {
		return tool.Result{}, fmt.Errorf("offset %d is past the end of %s, which has %s; in a PDF, offset and limit count pages", first, file.Name, count(document.Pages, "page", "pages"))
	}
	r := pdfReader{Document: document, file: file, session: session, alone: args.Limit == 1 && args.Column <= 1}
	r.tesseract = sync.OnceValue(func() ocr.Tesseract { return ocr.Find(ctx) })
	content, last, err := r.pages(ctx, first, first-1+min(cmp.Or(args.Limit, r.Pages), r.Pages-first+1), max(args.Column-1, 0))
	if err != nil {
		return tool.Result{}, err
	}
	if r.scans > 0 && r.tesseract().Advice != "" {
		content += "\n[" + r.tesseract().Advice + "]"
	}
	if !r.alone && !session.Limits().Blind {
		content += "\n[To see a page with its figures, read it alone with limit 1.]"
	}
	summary := fmt.Sprintf("Read %s, pages %d–%d of %d", file.label(), first, last, r.Pages)
	if first == last {
		summary = fmt.Sprintf("Read %s, page %d of %d", file.label(), first, r.Pages)
	}
	return tool.Result{Content: content, Pictures: r.pictures, Display: event.Display{Summary: summary, Path: file.Name}}, nil
}

// pages returns as many as fit, with the way to go on. Only the first is ever cut.
func (r *pdfReader) pages(ctx context.Context, first, end, skip int) (content string, last int, err error) {
	room := budget(r.session) - pdfNoteRoom
	var out strings.Builder
	for last = first - 1; last < end && r.scans < maxScannedPages; last++ {
		shown := len(r.pictures)
		text, remark, err := r.page(ctx, last+1)
		if err != nil {
			return "", 0, fmt.Errorf("page %d of %s can't be read: %w. Pass over it with offset or limit", last+1, r.file.Name, err)
		}
		marker := fmt.Sprintf("[Page %d of %d%s]\n", last+1, r.Pages, remark)
		if last < first {
			if skip > 0 && skip >= len(text) {
				return "", 0, fmt.Errorf("column %d is past the end of page %d of %s", skip+1, first, r.file.Name)
			}
			from := len(textfile.Cut(text, skip))
			if text = text[from:]; len(text) > room {
				text = textfile.Cut(text, room)
				return fmt.Sprintf("%s%s\n[The page goes on. Continue with offset %d and column %d.]", marker, text, first, from+len(text)+1), first, nil
			}
		} else if out.Len()+len(marker)+len(text) > room {
			r.pictures = r.pictures[:shown]
			break
		}
		out.WriteString(strings.TrimSpace(marker+text) + "\n\n")
	}
	if last < r.Pages {
		fmt.Fprintf(&out, "[Continue with offset %d; in a PDF, offset and limit count pages.]", last+1)
	}
	return strings.TrimSpace(out.String()), last, nil
}

// page returns a page's text, and what its marker says of that.
func (r *pdfReader) page(ctx context.Context, number int) (text, remark string, err error) {
	text, err = r.Text(ctx, number)
	show := r.alone
	switch {
	case errors.Is(err, pdf.ErrDamaged):
		return "", ", damaged", nil
	case err != nil:
		return "", "", err
	case r.IsScan(ctx, number, text):
		r.scans++
		if len(r.tesseract().Languages) == 0 {
			remark, show = ", a scan that was not read", true
		} else if read, failure := r.recognise(ctx, number); failure != nil {
			remark, show = ", a scan that was not read: "+textfile.Cut(failure.Error(), maxFailure), true
		} else if len(read) > len(text) {
			text, remark = read, ", read by OCR"
		}
	}
	if text == "" {
		remark = cmp.Or(remark, ", no text")
	}
	if show && !r.session.Limits().Blind {
		drawn, err := r.Draw(ctx, number, picture.ModelEdge)
		if err != nil {
			return "", "", err
		}
		r.pictures = append(r.pictures, tool.Picture{Name: fmt.Sprintf("%s, page %d", r.file.Name, number), Data: drawn})
	}
	// A key that was cut in two would no longer be found.
	return secret.Scrub(text), remark, ctx.Err()
}

func (r *pdfReader) recognise(ctx context.Context, number int) (string, error) {
	r.session.Progress(fmt.Sprintf("Reading page %d of %d by OCR", number, r.Pages))
	drawn, err := r.DrawForOCR(ctx, number)
	if err != nil {
		return "", err
	}
	return r.tesseract().ReadGrey(ctx, drawn)
}
