package recall

// SnippetPart is a stretch of plain text, which either matches the query or lies between matches.
type SnippetPart struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}
