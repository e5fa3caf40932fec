package checkpoint

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
)

// A stored folder is its head, a record for each entry, the names with a NUL after each, and a checksum.
const (
	statSize  = 35
	headSize  = statSize + 8 + 4
	entrySize = statSize + 3 + 8 + 32
)

var (
	errDamaged = errors.New("it is damaged")
	order      = binary.LittleEndian
)

func appendStat(data []byte, s stat) []byte {
	for _, number := range []uint64{uint64(s.size), uint64(s.modified), uint64(s.changed), s.inode} {
		data = order.AppendUint64(data, number)
	}
	return append(order.AppendUint16(data, s.mode), byte(s.form))
}

func decodeStat(data []byte) stat {
	return stat{
		size: int64(order.Uint64(data)), modified: int64(order.Uint64(data[8:])), changed: int64(order.Uint64(data[16:])),
		inode: order.Uint64(data[24:]), mode: order.Uint16(data[32:]), form: form(data[34]),
	}
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func encodeFolder(f *folder) []byte {
	data := appendStat(make([]byte, 0, headSize+len(f.entries)*(entrySize+24)), f.listed)
	data = order.AppendUint32(order.AppendUint64(data, f.rules), uint32(len(f.entries)))
	for i := range f.entries {
		e := &f.entries[i]
		data = append(appendStat(data, e.stat), byte(e.omitted), flag(e.ignored), flag(e.settled))
		data = append(order.AppendUint64(data, uint64(e.copy)), e.hash[:]...)
	}
	for i := range f.entries {
		data = append(append(data, f.entries[i].name...), 0)
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decodeFolder(data []byte) (*folder, error) {
	end := len(data) - crc32.Size
	if end < headSize || crc32.ChecksumIEEE(data[:end]) != order.Uint32(data[end:]) {
		return nil, errDamaged
	}
	f := &folder{listed: decodeStat(data), rules: order.Uint64(data[statSize:]), entries: make([]entry, order.Uint32(data[statSize+8:]))}
	names := string(data[headSize+len(f.entries)*entrySize : end])
	for i := range f.entries {
		e, stored := &f.entries[i], data[headSize+i*entrySize:]
		e.stat, stored = decodeStat(stored), stored[statSize:]
		e.omitted, e.ignored, e.settled, e.copy = reason(stored[0]), stored[1] == 1, stored[2] == 1, int64(order.Uint64(stored[3:]))
		copy(e.hash[:], stored[11:])
		e.name, names, _ = strings.Cut(names, "\x00")
	}
	return f, nil
}
