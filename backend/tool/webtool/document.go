package webtool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"transom/backend/event"
	"transom/backend/pdf"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/web"
	"transom/backend/workspace"
)

const (
	maxRecent       = 20
	maxRecentBytes  = 16 << 20
	readingTime     = time.Minute
	maxPDFTextBytes = 2 << 20
	// An error page is mostly furniture.
	maxFailureBytes = 2000
	// frameBytes is room for the lines around a part.
	frameBytes = 250
)

// document is a response as the model reads it.
type document struct {
	address     *url.URL
	private     bool
	status      int
	title, text string
	picture     []byte
}

func (f fetch) read(ctx context.Context, page *web.Page) (d *document, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, readingTime, errors.New("reading it took more than a minute"))
	defer cancel()
	d = &document{address: page.Address, private: page.Private, status: page.Status}
	isPDF, isImage := page.MediaType == "application/pdf", strings.HasPrefix(page.MediaType, "image/") && page.MediaType != "image/svg+xml"
	switch {
	case page.Cut && (isPDF || isImage):
		return nil, fmt.Errorf("it is over %d MB. Download it with a command, and use file_read", web.MaxBytes>>20)
	case isImage:
		d.picture = page.Body
		return d, nil
	case isPDF:
		d.text, err = f.readPDF(ctx, page.Body)
		return d, err
	}
	var isText bool
	if d.text, isText = page.Text(); !isText {
		return nil, fmt.Errorf("it is not text, a PDF or an image, but %s of %s. Download it with a command", workspace.FormatSize(int64(len(page.Body))), textfile.Shorten(page.MediaType, 100))
	}
	if page.IsHTML() && f.View != "source" {
		reading, err := web.Read(ctx, d.text, page.Address, f.View == "whole")
		if err != nil {
			return nil, fmt.Errorf(`%w. Try "view": "source"`, err)
		}
		if d.title, d.text = textfile.Shorten(reading.Title, 200), reading.Markdown; d.text == "" {
			d.text = `[The page shows no text; it may need JavaScript. Try "view": "whole" or "source".]`
		}
	}
	if page.Cut {
		d.text += fmt.Sprintf("\n[Only the first %d MB were fetched.]", web.MaxBytes>>20)
	}
	return d, nil
}

func (f fetch) readPDF(ctx context.Context, data []byte) (string, error) {
	texts, pages, err := pdf.Texts(ctx, f.session.Limits().CacheDir, data, maxPDFTextBytes)
	for i, text := range texts {
		texts[i] = fmt.Sprintf("[Page %d]\n%s", i+1, cmp.Or(text, "[It has no text. To read a scan, download the file and use file_read.]"))
	}
	if len(texts) < pages {
		texts = append(texts, fmt.Sprintf("[It has %d pages. For the rest, download the file and use file_read.]", pages))
	}
	return strings.Join(texts, "\n\n"), err
}

// part returns what fits in limit bytes from the call's offset on.
func (d *document) part(call fetchArgs, limit int) (tool.Result, error) {
	offset := call.Offset
	if offset > 0 && offset >= len(d.text) {
		return tool.Result{}, fmt.Errorf("the text ends at offset %d", len(d.text))
	}
	for offset > 0 && !utf8.RuneStart(d.text[offset]) {
		offset--
	}
	head := strings.TrimSpace(d.title + "\n" + textfile.Shorten(d.address.String(), 500))
	result := tool.Result{Failed: d.status >= http.StatusBadRequest, Display: event.Display{Summary: "Fetched " + short(d.address)}}
	if result.Failed {
		head += fmt.Sprintf("\nHTTP %d %s", d.status, http.StatusText(d.status))
		limit = min(limit, len(head)+maxFailureBytes)
		result.Display.Summary = fmt.Sprintf("Got HTTP %d from %s", d.status, short(d.address))
	}
	if d.picture != nil {
		result.Pictures = []tool.Picture{{Name: short(d.address), Data: d.picture}}
	}
	text := textfile.Cut(d.text[offset:], max(limit-len(head)-frameBytes, frameBytes))
	if offset+len(text) < len(d.text) {
		if end := strings.LastIndexByte(text, '\n') + 1; end > len(text)/2 {
			text = text[:end]
		}
		text += fmt.Sprintf("\n[… This is %d to %d of %d. Go on with \"offset\": %[2]d%[4]s. …]", offset, offset+len(text), len(d.text), call.toRepeat())
	}
	result.Content = strings.TrimSpace(head + "\n\n" + text)
	return result, nil
}

// toRepeat names the arguments without which the next part would be of another text, or refused.
func (a fetchArgs) toRepeat() (text string) {
	if a.View != "main" {
		text = fmt.Sprintf(`, "view": %q`, a.View)
	}
	if a.Private {
		text += `, "private": true`
	}
	return text
}

type recentKey struct{ session, address, view string }

type recentEntry struct {
	key      recentKey
	document *document
}

// recent keeps the last documents, so that the parts of one fit together and cost one request.
type recent struct {
	mu      sync.Mutex
	entries []recentEntry
}

func (r *recent) get(key recentKey) *document {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, entry := range r.entries {
		if entry.key == key {
			return entry.document
		}
	}
	return nil
}

func (r *recent) put(key recentKey, d *document) {
	r.mu.Lock()
	defer r.mu.Unlock()
	others := slices.DeleteFunc(r.entries, func(entry recentEntry) bool { return entry.key == key })
	r.entries = append([]recentEntry{{key, d}}, others[:min(len(others), maxRecent-1)]...)
	room := maxRecentBytes
	r.entries = slices.DeleteFunc(r.entries, func(entry recentEntry) bool {
		room -= len(entry.document.text) + len(entry.document.picture)
		return room < 0 && entry.key != key
	})
}
