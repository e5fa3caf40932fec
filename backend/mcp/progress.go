package mcp

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxProgressBytes = 200

// listeners lead a server's reports of progress to the calls in flight.
type listeners struct {
	mu      sync.Mutex
	count   int
	byToken map[string]func(string)
}

// add returns the token for a call. Once remove has returned, show is not called again.
func (l *listeners) add(show func(string)) (token string, remove func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.count++; l.byToken == nil {
		l.byToken = map[string]func(string){}
	}
	token = "call-" + strconv.Itoa(l.count)
	l.byToken[token] = show
	return token, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.byToken, token)
	}
}

func (l *listeners) report(progress *sdk.ProgressNotificationParams) {
	text := oneLine(progress.Message, maxProgressBytes)
	if progress.Total > 0 {
		text = strings.TrimSpace(fmt.Sprintf("%.0f%% %s", min(max(progress.Progress/progress.Total, 0), 1)*100, text))
	} else if text == "" {
		text = strconv.FormatFloat(progress.Progress, 'g', 10, 64)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if token, _ := progress.ProgressToken.(string); l.byToken[token] != nil {
		l.byToken[token](text)
	}
}
