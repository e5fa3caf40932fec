package mcp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/shell"
)

// The exit codes with which a shell says that it could not run a program, or that a signal ended it.
const (
	notExecutable = 126
	notFound      = 127
	killed        = 137
	terminated    = 143
)

// startProgram runs the server until the connection ends.
func (c *connection) startProgram(config mcpconfig.Connection) (sdk.Transport, error) {
	if info, err := os.Stat(config.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("its folder %s is missing. Create it, or correct cwd", config.Dir)
	}
	command := shell.Program(config.Command, config.Args...)
	command.Dir, command.Env = config.Dir, append(command.Env, config.Env...)
	started := time.Now()
	process, err := shell.StartPiped(c.life, command, c.log)
	if err != nil {
		return nil, err
	}
	c.process = process
	c.running.Go(func() {
		<-process.Done
		pause(c.life, grace/10) // its last answer may still be in the pipe
		_, _ = io.WriteString(c.log, "\n")
		c.end(exitError(config.Command, process.ExitCode(), c.log.lastWords(started)))
		_ = process.Output.Close() // a daemon that it started may hold the pipe open
	})
	return &sdk.IOTransport{Reader: newFilter(process.Output, bufio.ScanLines, c.log.mendOutput), Writer: process.Input, MaxLineLength: -1}, nil
}

func exitError(program string, code int, lastWords string) error {
	text := fmt.Sprintf("it exited with code %d", code)
	switch _, missing := shell.FindProgram(context.Background(), program); {
	case code == notFound && missing != nil:
		return fmt.Errorf("the program %s was not found. Install it, or give its full path", program)
	case code == notExecutable && missing != nil:
		return fmt.Errorf("%s is not a program that can be run. Check the command and its permissions", program)
	case code == killed || code == terminated:
		return errors.New("it was killed")
	case lastWords != "":
		text += fmt.Sprintf(" (its log says: %s)", oneLine(lastWords, maxCauseBytes/2))
	}
	return errors.New(text)
}
