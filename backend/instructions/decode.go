package instructions

import (
	"sync"
	"unicode/utf8"

	"transom/backend/textfile"
)

// guessed has texts by their bytes. Guessing an encoding such as GBK takes longer than a whole step may.
var guessed struct {
	sync.Mutex
	texts map[string]string
}

func decode(data []byte) (string, error) {
	if utf8.Valid(data) {
		file, err := textfile.Decode(data)
		return file.Text, err
	}
	guessed.Lock()
	defer guessed.Unlock()
	if text, known := guessed.texts[string(data)]; known {
		return text, nil
	}
	file, err := textfile.Decode(data)
	if err != nil {
		return "", err
	}
	if guessed.texts == nil || len(guessed.texts) > maxFiles {
		guessed.texts = map[string]string{}
	}
	guessed.texts[string(data)] = file.Text
	return file.Text, nil
}
