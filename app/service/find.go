package service

// Find looks for files by name and for text in them.
type Find struct{ app *App }

// SearchPush carries the hits of a running search.
type SearchPush struct{}

// FoundPath is a file or folder that fits a query. Matched has the UTF-16 offsets of the query's letters in Path.
type FoundPath struct {
	Path    string `json:"path"`
	Folder  bool   `json:"folder"`
	Matched []int  `json:"matched"`
}

// Paths returns the project's files that fit a fuzzy query best, and its folders too if asked.
func (s *Find) Paths(query string, limit int, folders bool) ([]FoundPath, error) {
	return []FoundPath{}, nil
}

type finder struct{}

func newFinder(*openProject) *finder { return &finder{} }
func (*finder) changed([]string)     {}
func (*finder) close()               {}
