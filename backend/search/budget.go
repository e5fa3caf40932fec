package search

// budget is what a search may still keep.
type budget struct{ hits, bytes int }

// take returns what fits, and whether anything did not.
func (b *budget) take(files []FileHits) (kept []FileHits, capped bool) {
	for i := range files {
		for n, hit := range files[i].Hits {
			b.hits, b.bytes = b.hits-1, b.bytes-len(hit.Text)
			for _, group := range hit.Groups {
				b.bytes -= len(group)
			}
			if b.hits < 0 || b.bytes < 0 {
				files[i].Hits = files[i].Hits[:n]
				return files[:i+min(n, 1)], true
			}
		}
	}
	return files, false
}
