package transfer

import "bytes"

// Rewrite lets a test make an export that is hostile and yet undamaged.
func Rewrite(export string, change func(events []*record)) (string, error) {
	var records, events []*record
	for line := range bytes.Lines([]byte(export)) {
		r, err := decodeRecord(line)
		if err != nil {
			return "", err
		}
		if records = append(records, &r); r.Kind == kindEvent {
			events = append(events, &r)
		}
	}
	change(events)
	var out []byte
	for _, r := range records {
		r.Sum = ""
		line, err := r.encode()
		if err != nil {
			return "", err
		}
		out = append(out, line...)
	}
	return string(out), nil
}

// Record is a line of an export.
type Record = record
