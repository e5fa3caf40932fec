package jupyter

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/secret"
	"transom/backend/shell"
	"transom/backend/textfile"
)

const (
	maxOutputBytes = 2000
	maxPageImages  = 8
	maxLabelBytes  = 64
)

// Image is a picture among a cell's outputs or attachments.
type Image struct {
	Name string
	Data []byte
}

// Page is a run of cells as a model reads them.
type Page struct {
	Text   string
	Images []Image
	// End is the index after its last cell.
	End int
	// Cut says that some output was shortened.
	Cut bool
}

// Page shows up to limit cells from an index on, as far as budget bytes go. The first is always shown,
// whatever its size, and a cell that is asked for alone has its outputs whole.
func (n Notebook) Page(first, limit, budget int) Page {
	page := Page{End: first}
	var text strings.Builder
	for page.End < len(n.Cells) && page.End-first < limit {
		cell := sheet{number: page.End + 1, whole: limit == 1}
		cell.write(n.Cells[page.End])
		if page.End > first && (text.Len()+cell.Len() > budget || len(page.Images)+len(cell.images) > maxPageImages) {
			break
		}
		text.WriteString(cell.String() + "\n")
		page.End, page.Images, page.Cut = page.End+1, append(page.Images, cell.images...), page.Cut || cell.cut
	}
	page.Text = strings.TrimSuffix(text.String(), "\n\n")
	return page
}

// Label is a cell's type and id.
func (c Cell) Label() string {
	if c.ID == "" {
		return word(c.Type)
	}
	return word(c.Type) + ", id " + word(c.ID)
}

// Outputs counts what running the cell left.
func (c Cell) Outputs() int { return len(c.object.get("outputs").Array()) }

// sheet is the text of one cell.
type sheet struct {
	strings.Builder
	number     int
	whole, cut bool
	images     []Image
}

func (s *sheet) write(cell Cell) {
	label := cell.Label()
	if count := cell.object.get("execution_count"); count.Type == gjson.Number {
		label += ", execution count " + word(count.Raw)
	}
	fmt.Fprintf(s, "[Cell %d: %s]\n", s.number, label)
	if cell.Source != "" {
		s.WriteString(cell.Source + "\n")
	}
	cell.object.get("attachments").ForEach(func(name, data gjson.Result) bool {
		s.image("Attachment "+word(name.Str), data)
		return true
	})
	outputs := cell.object.get("outputs").Array()
	for i := 0; i < len(outputs); i++ {
		switch output := outputs[i]; output.Get("output_type").Str {
		case "stream":
			// A kernel sends a stream in as many pieces as it was flushed.
			name, pieces := output.Get("name").Str, []string{textOf(output.Get("text"))}
			for ; i+1 < len(outputs) && outputs[i+1].Get("output_type").Str == "stream" && outputs[i+1].Get("name").Str == name; i++ {
				pieces = append(pieces, textOf(outputs[i+1].Get("text")))
			}
			s.output("Output, "+word(name), strings.Join(pieces, ""))
		case "error":
			lines := []string{output.Get("ename").Str + ": " + output.Get("evalue").Str}
			for _, line := range output.Get("traceback").Array() {
				lines = append(lines, line.Str)
			}
			s.output("Error", strings.Join(lines, "\n"))
		default:
			s.display(output.Get("data"))
		}
	}
}

func (s *sheet) display(data gjson.Result) {
	if s.image("Output", data) {
		return
	}
	forms := containerOf("", data)
	plain := textOf(forms.get("text/plain"))
	// Beside a richer form, the plain one often only names an object: <IPython.core.display.HTML object>.
	if plain == "" || strings.HasPrefix(plain, "<") && !strings.Contains(plain, "\n") {
		for _, kind := range []string{"text/markdown", "text/latex", "application/json", "text/html"} {
			if form := forms.get(kind); form.Exists() {
				s.output("Output, "+kind, textOf(form))
				return
			}
		}
	}
	if forms.find("text/plain") >= 0 {
		s.output("Output", plain)
	} else {
		fmt.Fprintf(s, "[Output, not shown: %s]\n", word(strings.Join(forms.names(), ", ")))
	}
}

func (s *sheet) image(label string, data gjson.Result) (found bool) {
	forms := containerOf("", data)
	for _, kind := range []string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp"} {
		if forms.find(kind) < 0 {
			continue
		}
		switch decoded, err := base64.StdEncoding.DecodeString(textOf(forms.get(kind))); {
		case err != nil:
			fmt.Fprintf(s, "[%s: an image whose data is damaged]\n", label)
		case len(s.images) == maxPageImages:
			fmt.Fprintf(s, "[%s: an image, not shown, since a read holds at most %d]\n", label, maxPageImages)
		default:
			name := fmt.Sprintf("image %d of cell %d", len(s.images)+1, s.number)
			s.images = append(s.images, Image{name, decoded})
			fmt.Fprintf(s, "[%s: %s, %d bytes]\n", label, name, len(decoded))
		}
		return true
	}
	return false
}

func (s *sheet) output(label, text string) {
	// Keys are hidden first, since a part of one would not be known.
	text = secret.Scrub(strings.TrimRight(shell.Plain(textfile.Normalize(text)), "\n"))
	if !s.whole && len(text) > maxOutputBytes {
		head, tail := textfile.Cut(text, maxOutputBytes/2), len(textfile.Cut(text, len(text)-maxOutputBytes/2))
		text, s.cut = fmt.Sprintf("%s\n[… %d bytes cut …]\n%s", head, tail-len(head), text[tail:]), true
	}
	fmt.Fprintf(s, "[%s]\n%s\n", label, text)
}

func textOf(value gjson.Result) string {
	if text, isText := multiline(value); isText {
		return text
	}
	return value.Get("@ugly").Raw
}

// word keeps a name from the file on its line.
func word(name string) string {
	return strings.Join(strings.Fields(textfile.Shorten(name, maxLabelBytes)), " ")
}
