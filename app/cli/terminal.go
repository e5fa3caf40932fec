package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"transom/backend/engine"
	"transom/backend/secret"
	"transom/backend/textfile"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// plain keeps text from models and files from steering the terminal, and shows that something was there. It hides keys too.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(secret.Scrub(text), "\r\n", "\n"))
}

// oneLine is plain for a cell of a table or a line of progress.
func oneLine(text string) string { return strings.Join(strings.Fields(plain(text)), " ") }

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// argumentOrStdin returns text, or for "-" the standard input, in whatever encoding it has.
func argumentOrStdin(text string) (string, error) {
	if text != "-" {
		return text, nil
	}
	data, err := io.ReadAll(io.LimitReader(os.Stdin, engine.MaxMessageBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > engine.MaxMessageBytes {
		return "", usage(fmt.Errorf("The standard input is over %d MB. Put the text in a file, and name that file.", engine.MaxMessageBytes>>20))
	}
	file, err := textfile.Decode(data)
	if err != nil {
		return "", usage(errors.New("The standard input is not text. Send it as UTF-8."))
	}
	return strings.TrimRight(file.Text, "\n"), nil
}
