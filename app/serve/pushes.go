package serve

import (
	"encoding/json"
	"net/http"
	"sync"

	"transom/app/service"
)

const pageBacklog = 4096

// Pushes streams pushes to pages, one JSON object a line, in order. A page that
// falls behind is dropped, not waited for; each connection begins with a resync.
type Pushes struct {
	mu    sync.Mutex
	pages map[chan service.Push]struct{}
}

// Push never blocks.
func (p *Pushes) Push(push service.Push) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for page := range p.pages {
		select {
		case page <- push:
		default:
			delete(p.pages, page)
			close(page)
		}
	}
}

func (p *Pushes) subscribe() (page chan service.Push, leave func()) {
	page = make(chan service.Push, pageBacklog)
	page <- service.Push{Kind: service.PushResync}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pages == nil {
		p.pages = map[chan service.Push]struct{}{}
	}
	p.pages[page] = struct{}{}
	return page, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.pages, page)
	}
}

func (p *Pushes) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	page, leave := p.subscribe()
	defer leave()
	w.Header().Set("Content-Type", "application/x-ndjson")
	lines, response := json.NewEncoder(w), http.NewResponseController(w)
	for {
		select {
		case <-r.Context().Done():
			return
		case push, open := <-page:
			if !open || lines.Encode(push) != nil || len(page) == 0 && response.Flush() != nil {
				return
			}
		}
	}
}
