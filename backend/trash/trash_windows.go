package trash

import (
	"errors"
	"fmt"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

var operateOnFiles = windows.NewLazySystemDLL("shell32.dll").NewProc("SHFileOperationW")

// fileOperation is SHFILEOPSTRUCTW, as 64-bit Windows lays it out.
type fileOperation struct {
	window   windows.HWND
	function uint32
	from, to *uint16
	flags    uint16
	aborted  int32
	mappings uintptr
	title    *uint16
}

const (
	functionDelete = 0x3

	silent         = 0x4
	noConfirmation = 0x10
	allowUndo      = 0x40
	noErrorDialog  = 0x400
	// warnIfForGood has Windows ask about what is too large for the Recycle Bin.
	warnIfForGood = 0x4000
)

func put(abs string) (Item, error) {
	volume, err := windows.UTF16PtrFromString(filepath.VolumeName(abs) + `\`)
	if err != nil || windows.GetDriveType(volume) != windows.DRIVE_FIXED {
		return Item{}, ErrUnavailable
	}
	name, err := windows.UTF16FromString(abs)
	if err != nil {
		return Item{}, err
	}
	name = append(name, 0) // it is a list, which an empty name ends
	operation := fileOperation{function: functionDelete, from: &name[0], flags: silent | noConfirmation | allowUndo | noErrorDialog | warnIfForGood}
	code, _, _ := operateOnFiles.Call(uintptr(unsafe.Pointer(&operation)))
	switch {
	case operation.aborted != 0:
		return Item{}, errors.New("the deletion was cancelled")
	case code != 0:
		return Item{}, fmt.Errorf("Windows did not move it to the Recycle Bin (code %#x); close the programs that use it", code)
	}
	return Item{Origin: abs}, nil
}
