package undo

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// maxSavedSize is the size of the largest file that is saved before it is replaced.
const maxSavedSize = 100 << 20

// disk is the project during one operation. It follows no link.
type disk struct {
	Options
	// folders says which paths are real folders, all the way down from the project.
	folders map[string]bool
	// merged has the contents that this operation made, by their hash.
	merged map[string][]byte
}

func (p *Project) disk() *disk {
	return &disk{Options: p.options, folders: map[string]bool{}, merged: map[string][]byte{}}
}

func (d *disk) path(name string) workspace.Path {
	if abs := filepath.FromSlash(name); filepath.IsAbs(abs) {
		return workspace.Path{Abs: abs, Name: name, Outside: true}
	}
	return workspace.Path{Abs: filepath.Join(d.Workspace.Root(), filepath.FromSlash(name)), Name: name}
}

// parents yields the folders above name, the nearest first, up to but without the root.
func parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path.Dir(name); dir != "." && dir != "/" && dir != filepath.VolumeName(dir) && yield(dir); dir = path.Dir(dir) {
		}
	}
}

// stat returns nil if nothing is there, or if a link or a file stands in the place of a folder above it.
func (d *disk) stat(name string) (fs.FileInfo, error) {
	for dir := range parents(name) {
		if _, known := d.folders[dir]; !known {
			info, err := d.stat(dir)
			if err != nil {
				return nil, err
			}
			d.folders[dir] = info != nil && info.Mode().Type() == fs.ModeDir
		}
		if !d.folders[dir] {
			return nil, nil
		}
		break
	}
	file := d.path(name)
	info, err := os.Lstat(file.Abs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, file.Explain(err)
	}
	return info, nil
}

// look returns how a path stands now.
func (d *disk) look(name string) (checkpoint.State, error) {
	info, err := d.stat(name)
	switch {
	case err != nil || info == nil:
		return checkpoint.State{}, err
	case info.Mode().Type() == fs.ModeDir:
		return checkpoint.State{Kind: checkpoint.Folder, Mode: info.Mode().Perm()}, nil
	case info.Size() > maxSavedSize:
		return checkpoint.State{}, fmt.Errorf("%s is now %s, which is too large to save before it is replaced", name, workspace.FormatSize(info.Size()))
	}
	state := checkpoint.State{Kind: checkpoint.File, Mode: info.Mode().Perm()}
	if info.Mode()&fs.ModeSymlink != 0 {
		state = checkpoint.State{Kind: checkpoint.Link}
	}
	data, err := d.read(name, state.Kind)
	state.Blob = hashOf(data)
	return state, err
}

// read returns a file's bytes or a link's target.
func (d *disk) read(name string, kind checkpoint.Kind) ([]byte, error) {
	place := d.path(name)
	if kind == checkpoint.Link {
		target, err := os.Readlink(place.Abs)
		return []byte(target), err
	}
	file, info, err := place.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, min(info.Size(), maxSavedSize))
	length, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, place.Explain(err)
	}
	return data[:length], nil
}

// content returns the bytes of a state of the path, wherever they are.
func (d *disk) content(name string, state checkpoint.State) ([]byte, error) {
	if data, found := d.merged[state.Blob]; found || state.Blob == "" {
		return data, nil
	}
	if data, err := d.Store.Blob(state.Blob); err == nil && hashOf(data) == state.Blob {
		return data, nil
	}
	if info, _ := d.stat(name); info != nil {
		if data, err := d.read(name, state.Kind); err == nil && hashOf(data) == state.Blob {
			return data, nil
		}
	}
	return nil, fmt.Errorf("this version of %s is no longer stored", name)
}

const redactedVersion = "That version is no longer stored: a redaction deleted it."

// lacks reports whether a state's content is neither stored nor held.
func (d *disk) lacks(state checkpoint.State) bool {
	_, held := d.merged[state.Blob]
	return state.Blob != "" && !held && d.Store.LacksBlob(state.Blob)
}

// text decodes a state of the path. What is absent is an empty text.
func (d *disk) text(name string, state checkpoint.State) (file textfile.File, isText bool) {
	if state.Kind != checkpoint.File {
		return textfile.New(""), state.Kind == checkpoint.Absent
	}
	data, err := d.content(name, state)
	if err != nil || len(data) > workspace.MaxFileSize {
		return textfile.New(""), false
	}
	file, err = textfile.Decode(data)
	return file, err == nil
}

// hold keeps new content until the operation ends, and returns its hash.
func (d *disk) hold(data []byte) string {
	hash := hashOf(data)
	d.merged[hash] = data
	return hash
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// sameContent leaves modes aside. Of what an edit wrote, only the beginning of the hash may be known.
func sameContent(a, b checkpoint.State) bool {
	return a.Kind == b.Kind && (strings.HasPrefix(a.Blob, b.Blob) || strings.HasPrefix(b.Blob, a.Blob))
}
