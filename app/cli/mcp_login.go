package cli

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"transom/backend/config"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/signin"
	"transom/backend/secret"
)

type mcpLogin struct {
	Name      string    `arg:""`
	NoBrowser bool      `help:"Only print the address to open."`
	Folder    mcpFolder `embed:""`
}

func (c mcpLogin) Run() error {
	return c.Folder.with(func(settings *config.Config, editor mcpconfig.Editor) error {
		server, err := mcpconfig.Load(editor.Places).Running(c.Name)
		if err != nil {
			return err
		}
		interrupted, stop := interruptions()
		defer stop()
		err = signin.SignIn(interrupted, settings.Tokens(), server, func(address string) error {
			if fmt.Fprintf(os.Stderr, "Sign in at this address. Ctrl+C gives up.\n%s\n", oneLine(address)); !c.NoBrowser {
				openBrowser(address)
			}
			return nil
		})
		if interrupted.Err() != nil {
			return failure{code: exitInterrupted}
		}
		if err == nil {
			fmt.Printf("Signed in to %s.\n", oneLine(c.Name))
		}
		return err
	})
}

// openBrowser may fail, since the address is printed too.
func openBrowser(address string) {
	command := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "darwin":
		command = exec.Command("open", address)
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	if command.Env = secret.Environ(); command.Start() == nil {
		_ = command.Process.Release()
	}
}

type mcpLogout struct {
	Name   string    `arg:""`
	Folder mcpFolder `embed:""`
}

func (c mcpLogout) Run() error {
	return c.Folder.with(func(settings *config.Config, editor mcpconfig.Editor) error {
		server, err := mcpconfig.Load(editor.Places).Running(c.Name)
		if err != nil {
			return err
		}
		if settings.Tokens().Version(server.URL) == "" {
			fmt.Printf("You are not signed in to %s.\n", oneLine(c.Name))
			return nil
		}
		interrupted, stop := interruptions()
		defer stop()
		if err = signin.SignOut(interrupted, settings.Tokens(), server.URL); err == nil {
			fmt.Printf("Signed out of %s.\n", oneLine(c.Name))
		}
		return err
	})
}
