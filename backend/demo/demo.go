// Package demo shows Transom at work with no model: a script drives the real
// tools on a scratch sample project.
package demo

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"transom/backend/llm/scripted"
)

const (
	model  = "scripted-demo"
	prompt = "Some receipts come out a cent or two short. Find out why, fix it, and run the tests."
	// naturalPaceMs between chunks is about a hundred tokens a second.
	naturalPaceMs = 30
)

//go:embed sample
var sample embed.FS

// Demo is a sample project and the scripted model that works on it. Prompt is the request to suggest.
type Demo struct {
	Dir     string
	BaseURL string
	Model   string
	Prompt  string

	server *scripted.Server
}

// Start makes a fresh sample project under parentDir, and starts the model.
func Start(parentDir string) (*Demo, error) { return start(parentDir, naturalPaceMs) }

func start(parentDir string, paceMs int) (*Demo, error) {
	dir, err := copySample(parentDir)
	if err != nil {
		return nil, fmt.Errorf("create the demo's project: %w; check that %s is a folder that you can write to", err, parentDir)
	}
	server, err := scripted.Start()
	if err != nil {
		return nil, err
	}
	server.Respond(func(request scripted.Request) scripted.Reply {
		reply := respond(request.Messages)
		reply.ChunkDelayMs = paceMs
		return reply
	})
	return &Demo{Dir: dir, BaseURL: server.URL, Model: model, Prompt: prompt, server: server}, nil
}

// Close stops the model. The project stays, since it may hold the user's own edits.
func (d *Demo) Close() { d.server.Close() }

func copySample(parentDir string) (string, error) {
	if err := os.MkdirAll(parentDir, 0o700); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(parentDir, "demo-")
	if err != nil {
		return "", err
	}
	files, err := fs.Sub(sample, "sample")
	if err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "corner-shop")
	return dir, os.CopyFS(dir, files)
}
