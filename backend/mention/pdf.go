package mention

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/pdf"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// PDF returns the text of a PDF's pages, up to limit bytes. The numbers of ref count pages.
func PDF(ctx context.Context, cacheDir string, file workspace.Path, ref Ref, limit int) (event.Mention, error) {
	m := event.Mention{Kind: event.MentionFile, Written: ref.Written, Label: file.Name + span(ref.First, ref.Last), Path: file.Name}
	document, err := pdf.OpenFile(ctx, cacheDir, file)
	if err != nil {
		return m, err
	}
	defer document.Close()
	if ref.First > document.Pages {
		return m, fmt.Errorf("the PDF ends at page %d", document.Pages)
	}
	var out strings.Builder
	for number := max(ref.First, 1); number <= min(cmp.Or(ref.Last, document.Pages), document.Pages) && !m.Cut; number++ {
		text, err := document.Text(ctx, number)
		if err != nil && !errors.Is(err, pdf.ErrDamaged) {
			return m, err
		}
		page := fmt.Sprintf("[Page %d of %d]\n%s\n\n", number, document.Pages, cmp.Or(secret.Scrub(text), "[No text. If it is a scan, file_read can read it.]"))
		if m.Cut = out.Len()+len(page) > limit; m.Cut {
			page = fmt.Sprintf("%s\n[Cut to fit. file_read has the rest, from offset %d.]", textfile.Cut(page, limit-out.Len()), number)
		}
		out.WriteString(page)
	}
	m.Content = strings.TrimSpace(out.String())
	return m, nil
}
