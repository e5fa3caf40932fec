package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// withoutBadChunks drops each optional chunk of a PNG whose checksum is wrong, as browsers do. Go's decoder would refuse the image.
func withoutBadChunks(data []byte) []byte {
	const framing, optional = 12, 0x20 // a length, a type and a checksum; the lower-case bit of the type
	rest, isPNG := bytes.CutPrefix(data, []byte(pngSignature))
	if !isPNG || len(data) > MaxBytes {
		return data
	}
	kept := append(make([]byte, 0, len(data)), pngSignature...)
	for len(rest) >= framing && int64(binary.BigEndian.Uint32(rest)) <= int64(len(rest)-framing) {
		end := framing + int(binary.BigEndian.Uint32(rest))
		if rest[4]&optional == 0 || crc32.ChecksumIEEE(rest[4:end-4]) == binary.BigEndian.Uint32(rest[end-4:]) {
			kept = append(kept, rest[:end]...)
		}
		rest = rest[end:]
	}
	return slices.Clip(append(kept, rest...))
}
