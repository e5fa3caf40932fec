package signin

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"html"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// lingering is how long the browser has to take its last page.
const lingering = time.Second

const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Transom</title>
<body style="font:16px/1.5 system-ui;max-width:32em;margin:20vh auto;padding:0 1em"><h1>%s</h1><p>%s</p></body></html>`

// callback is the address on this machine to which the browser comes back.
type callback struct {
	address  string
	listener net.Listener
	server   http.Server
	open     func(address string) error
	// resource is the name under which the server's tokens were asked for.
	resource string
	// outcome is set before ended is closed.
	outcome error
	ended   chan struct{}
}

func listen(port int, open func(string) error) (*callback, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, fmt.Errorf("Transom can't wait for the browser (%w). End the program that has the port, or change oauth.callbackPort.", err)
	}
	host := listener.Addr().String()
	if port != 0 {
		host = fmt.Sprint("localhost:", port) // as clients are registered for Claude Code
	}
	return &callback{address: "http://" + host + "/callback", listener: listener, open: open, ended: make(chan struct{})}, nil
}

func (c *callback) fetch(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	address, _ := url.Parse(args.URL)
	if !isSecure(address) {
		return nil, errors.New("its page for signing in does not use https")
	}
	c.resource = address.Query().Get("resource")
	answers := make(chan url.Values, 1)
	c.server.Handler, c.server.ReadHeaderTimeout = c.handler(address.Query().Get("state"), answers), patience
	go func() { _ = c.server.Serve(c.listener) }() // it ends when closed
	if err := c.open(args.URL); err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case answer := <-answers:
		if answer.Get("code") == "" {
			return nil, fmt.Errorf("it was refused (%s)", strings.TrimSpace(answer.Get("error")+" "+answer.Get("error_description")))
		}
		return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
	}
}

// handler lets no request without the state end the sign-in.
func (c *callback) handler(state string, answers chan<- url.Values) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		answer := request.URL.Query()
		if request.URL.Path != "/callback" || subtle.ConstantTimeCompare([]byte(answer.Get("state")), []byte(state)) != 1 {
			http.Error(w, "This is not the sign-in that Transom waits for.", http.StatusBadRequest)
			return
		}
		select {
		case answers <- answer:
		default:
		}
		<-c.ended
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if c.outcome != nil {
			fmt.Fprintf(w, page, "Not signed in", html.EscapeString(c.outcome.Error()))
		} else {
			fmt.Fprintf(w, page, "Signed in", "You can close this tab and go back to Transom.")
		}
	}
}

func (c *callback) close(outcome error) {
	c.outcome = outcome
	close(c.ended)
	ctx, cancel := context.WithTimeout(context.Background(), lingering)
	defer cancel()
	_ = c.server.Shutdown(ctx)
	_ = c.server.Close()
	_ = c.listener.Close()
}
