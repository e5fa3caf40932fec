package transfer_test

import (
	"encoding/base64"
	"testing"

	"transom/backend/ocr/ocrtest"
	"transom/backend/transfer"
)

func TestTheImageOfAResultTravelsWithItsSession(t *testing.T) {
	t.Parallel()
	from := newMachine(t, map[string]string{"a.png": ocrtest.English}, do(use("file_read", args{"path": "a.png"})), say("Seen."))
	from.run("Look")
	encoded := base64.StdEncoding.EncodeToString([]byte(ocrtest.English))
	page, _ := from.export(transfer.HTML)
	contains(t, page, "data:image/png;base64,")
	export, _ := from.export(transfer.JSONL)
	to := newMachine(t, nil, say("Still there."))
	to.take(export)
	contains(t, to.run("And now?"), encoded)
}
