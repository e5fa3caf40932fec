package checkpoint

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"path/filepath"
	"strings"
	"sync"
)

const maxIndexBytes = 128 << 20

// indexes keeps the names in each repository's index from scan to scan.
type indexes struct{ byRepository sync.Map }

// index tells which files git tracks, and so which ignored ones are source all the same.
type index struct {
	repository string
	// check is renewed by each scan, and runs only if the scan meets something ignored.
	check  func()
	loaded stat
	paths  sortedPaths
}

// around returns the index of the repository that holds a folder, or nil.
func (all *indexes) around(abs string) *index {
	for ; ; abs = filepath.Dir(abs) {
		if found, _ := lstat(filepath.Join(abs, ".git")); found.form != noForm {
			return all.of(abs)
		}
		if abs == filepath.Dir(abs) {
			return nil
		}
	}
}

func (all *indexes) of(repository string) *index {
	kept, _ := all.byRepository.LoadOrStore(repository, &index{repository: repository})
	x := kept.(*index)
	x.check = sync.OnceFunc(x.load)
	return x
}

func (x *index) tracks(abs string) bool {
	if x == nil {
		return false
	}
	x.check()
	return x.paths.has(filepath.ToSlash(strings.TrimPrefix(abs[len(x.repository):], string(filepath.Separator))))
}

// load takes an index that it can't read for an empty one.
func (x *index) load() {
	gitDir := filepath.Join(x.repository, ".git")
	if found, _ := lstat(gitDir); found.form == fileForm {
		pointer, _ := readContent(gitDir, stat{}, 8<<10)
		gitDir = absolute(x.repository, strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:")))
	}
	file := filepath.Join(gitDir, "index")
	now, _ := lstat(file)
	if now == x.loaded {
		return
	}
	if x.loaded, x.paths = now, nil; now.form != fileForm {
		return
	}
	data, _ := readContent(file, now, maxIndexBytes)
	if x.paths = indexPaths(data, sha1.Size); x.paths == nil {
		x.paths = indexPaths(data, sha256.Size)
	}
}

// indexPaths reads versions 2 to 4 of git's index. It returns nil if the data does not fit hashes of this size.
func indexPaths(data []byte, hashSize int) (paths sortedPaths) {
	const headSize, statSize, extendedFlag, lengthMask = 12, 40, 0x4000, 0xfff
	text := string(data)
	if len(text) < headSize || text[:4] != "DIRC" {
		return nil
	}
	version, at, path := binary.BigEndian.Uint32(data[4:]), headSize, ""
	for range binary.BigEndian.Uint32(data[8:]) {
		start := at
		if at += statSize + hashSize + 2; at+2 >= len(data) {
			return nil
		}
		flags := binary.BigEndian.Uint16(data[at-2:])
		if flags&extendedFlag != 0 {
			at += 2
		}
		shared := ""
		if version == 4 { // the path begins like the one before, less so many bytes
			dropped := int(data[at] & 0x7f)
			for ; data[at] > 0x7f && at+1 < len(data) && dropped <= len(path); at++ {
				dropped = (dropped+1)<<7 | int(data[at+1]&0x7f)
			}
			if at++; dropped > len(path) {
				return nil
			}
			shared = path[:len(path)-dropped]
		}
		rest, _, ended := strings.Cut(text[at:], "\x00")
		if path = shared + rest; !ended || path == "" || min(len(path), lengthMask) != int(flags&lengthMask) {
			return nil
		}
		if at += len(rest) + 1; version != 4 {
			at = start + (at-start+7)&^7
		}
		paths = append(paths, path)
	}
	return paths
}
