package mcptest

import (
	"bufio"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Remote is the reference server with every feature, over HTTP. Its address outlives its process.
type Remote struct {
	Entry        Entry
	t            testing.TB
	mode, socket string
	process      *exec.Cmd
}

// NewRemote starts the server with the transport "http" or "sse".
func NewRemote(t testing.TB, transport string) *Remote {
	// The server would listen on every interface, so it gets a socket, whose path must be short.
	folder, err := os.MkdirTemp("", "mcp")
	must(t, err)
	front, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	r := &Remote{t: t, mode: "streamableHttp", socket: filepath.Join(folder, "s"), Entry: Entry{Type: transport, URL: "http://" + front.Addr().String() + "/mcp"}}
	if transport == "sse" {
		r.mode, r.Entry.URL = "sse", "http://"+front.Addr().String()+"/sse"
	}
	t.Cleanup(func() {
		_ = front.Close()
		r.Kill()
		_ = os.RemoveAll(folder)
	})
	go func() {
		for client, err := front.Accept(); err == nil; client, err = front.Accept() {
			go r.forward(client)
		}
	}()
	r.Start()
	return r
}

func (r *Remote) forward(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("unix", r.socket)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}

// Start returns once the server listens.
func (r *Remote) Start() {
	r.t.Helper()
	_ = os.Remove(r.socket)
	r.process = exec.Command("node", script(r.t, "server-everything"), r.mode)
	r.process.Env = append(os.Environ(), "PORT="+r.socket)
	output, err := r.process.StderrPipe()
	must(r.t, err)
	must(r.t, r.process.Start())
	for lines := bufio.NewScanner(output); !strings.Contains(lines.Text(), "on port"); {
		if !lines.Scan() {
			r.t.Fatal("the reference server did not start")
		}
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
}

// Kill ends the server without warning.
func (r *Remote) Kill() {
	if r.process != nil && r.process.Process != nil {
		_ = r.process.Process.Kill()
		_ = r.process.Wait()
	}
}
