package ocr

import (
	"slices"
	"sync"

	"transom/backend/picture"
)

type original struct {
	blob string
	data []byte
}

// originals are the latest images that were stored scaled down, which small letters don't survive.
var originals struct {
	sync.Mutex
	kept []original
}

// KeepOriginal holds an image in memory, until newer ones crowd it out, in case its scaled blob is to be read.
func KeepOriginal(blob string, data []byte) {
	originals.Lock()
	defer originals.Unlock()
	originals.kept = slices.Insert(originals.kept, 0, original{blob, data})
	room := picture.MaxBytes
	originals.kept = slices.DeleteFunc(originals.kept, func(o original) bool {
		room -= len(o.data)
		return room < 0
	})
}

// Original returns the sharpest form that there is of a blob.
func Original(blob string, load func(blob string) ([]byte, error)) ([]byte, error) {
	originals.Lock()
	defer originals.Unlock()
	if i := slices.IndexFunc(originals.kept, func(o original) bool { return o.blob == blob }); i >= 0 {
		return originals.kept[i].data, nil
	}
	return load(blob)
}
