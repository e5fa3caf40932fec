package tray

import (
	"encoding/json"
	"net"
	"slices"
	"sync"
	"time"

	"transom/app/phrases"
	"transom/app/presence"
)

// orderPatience keeps a window that is stuck from holding up the rest.
const orderPatience = time.Second

type window struct {
	conn   net.Conn
	report presence.Report
}

func (w *window) order(order presence.Order) {
	if w.conn.SetWriteDeadline(time.Now().Add(orderPatience)) != nil || json.NewEncoder(w.conn).Encode(order) != nil {
		_ = w.conn.Close() // which ends its serve
	}
}

// hub is the windows that have reported, oldest first.
type hub struct {
	draw func([]*window, phrases.Language)
	end  func()

	mu       sync.Mutex
	windows  []*window
	language phrases.Language
	visible  bool
}

// serve follows one window. A crash closes its connection as a quit does.
func (h *hub) serve(conn net.Conn) {
	self := &window{conn: conn}
	defer h.endIfEmpty()
	defer h.leave(self)
	for decoder := json.NewDecoder(conn); ; {
		var report presence.Report
		if decoder.Decode(&report) != nil {
			return
		}
		h.hear(self, report)
	}
}

func (h *hub) hear(from *window, report presence.Report) {
	h.mu.Lock()
	defer h.mu.Unlock()
	from.report, h.language = report, report.Language
	if !slices.Contains(h.windows, from) {
		h.windows = append(h.windows, from)
		from.order(h.status())
	}
	h.draw(h.windows, h.language)
}

func (h *hub) leave(gone *window) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.windows = slices.DeleteFunc(h.windows, func(each *window) bool { return each == gone })
	h.draw(h.windows, h.language)
	// It may have left because the tray was turned off, which the others find out when they hear from it.
	h.orderAll(h.status())
}

func (h *hub) endIfEmpty() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.windows) == 0 {
		h.end()
	}
}

func (h *hub) setVisible(visible bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.visible = visible
	h.orderAll(h.status())
}

func (h *hub) quitAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.orderAll(presence.Order{Kind: presence.OrderQuit})
}

func (h *hub) status() presence.Order {
	return presence.Order{Kind: presence.OrderStatus, Visible: h.visible}
}

func (h *hub) orderAll(order presence.Order) {
	for _, each := range h.windows {
		each.order(order)
	}
}
