package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

const maxMessageBytes = 16 << 20

var errTooLarge = fmt.Errorf("it sent a message of over %d MB", maxMessageBytes>>20)

// filter mends what a server sends before the SDK reads it, which gives up on the first flaw.
type filter struct {
	io.Closer
	pieces  *bufio.Scanner
	mend    func([]byte) []byte
	pending []byte
}

func newFilter(source io.ReadCloser, split bufio.SplitFunc, mend func([]byte) []byte) *filter {
	pieces := bufio.NewScanner(source)
	pieces.Split(split)
	pieces.Buffer(nil, maxMessageBytes)
	return &filter{Closer: source, pieces: pieces, mend: mend}
}

func (f *filter) Read(into []byte) (int, error) {
	for len(f.pending) == 0 {
		switch more, err := f.pieces.Scan(), f.pieces.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return 0, errTooLarge
		case err != nil || !more:
			return 0, cmp.Or(err, io.EOF)
		}
		f.pending = f.mend(f.pieces.Bytes())
	}
	n := copy(into, f.pending)
	f.pending = f.pending[n:]
	return n, nil
}

func scanWhole(data []byte, atEOF bool) (int, []byte, error) {
	if !atEOF || len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), data, nil
}

// mendOutput takes a line of standard output. Many servers print a greeting there, which goes to the log.
func (j *journal) mendOutput(line []byte) []byte {
	start := bytes.IndexByte(line, '{')
	switch {
	case gjson.GetBytes(line, "0.jsonrpc").Str == "2.0" && json.Valid(line): // a batch
		return slices.Concat(bytes.TrimSpace(line), []byte("\n"))
	case start < 0 || gjson.GetBytes(line[start:], "jsonrpc").Str != "2.0" || !json.Valid(line[start:]):
		j.said(string(line))
		return nil
	}
	j.said(strings.TrimPrefix(string(line[:start]), "\uFEFF"))
	return j.mendLine(bytes.TrimSpace(line[start:]))
}

// mendLine leaves each malformed tool out of a list of tools, and ends the line.
func (j *journal) mendLine(line []byte) []byte {
	list := gjson.GetBytes(line, "result.tools")
	if !list.IsArray() || list.Index == 0 {
		return slices.Concat(line, []byte("\n"))
	}
	var kept []string
	for _, item := range list.Array() {
		if err := json.Unmarshal([]byte(item.Raw), new(sdk.Tool)); err != nil {
			j.note("The tool %q is left out, as it is malformed: %v", item.Get("name").String(), err)
		} else {
			kept = append(kept, item.Raw)
		}
	}
	return slices.Concat(line[:list.Index], []byte("["+strings.Join(kept, ",")+"]"), line[list.Index+len(list.Raw):], []byte("\n"))
}
