package jupyter

import (
	"fmt"
	"math"
	"strings"

	"transom/backend/textfile"
)

// Excerpt shows a notebook from its first cell on in about limit bytes, without the pictures.
// It reports whether every cell's source is there.
func (n Notebook) Excerpt(limit int) (text string, whole bool) {
	page := n.Page(0, math.MaxInt, limit)
	text = fmt.Sprintf("[A Jupyter notebook. notebook_edit changes its cells, and file_read shows its images and cut outputs.]\n%s", textfile.Shorten(page.Text, limit))
	if len(page.Text) > limit {
		page.End = 0
	}
	if page.End < len(n.Cells) {
		return fmt.Sprintf("%s\n[Cut to fit. file_read has the rest, from offset %d.]", text, page.End+1), false
	}
	return text, true
}

// WithoutImageData shortens the images in a piece of a notebook's JSON, such as a diff, to their size.
func WithoutImageData(text string) string {
	const shortest, base64 = 200, `ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\`
	pieces := strings.Split(text, `"`)
	for i := 2; i < len(pieces); i++ {
		if data := pieces[i]; len(data) > shortest && strings.HasPrefix(pieces[i-2], "image/") && strings.Trim(data, base64) == "" {
			pieces[i] = fmt.Sprintf("%s… (%d characters)", data[:12], len(data))
		}
	}
	return strings.Join(pieces, `"`)
}
