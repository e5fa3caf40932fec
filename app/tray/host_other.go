//go:build !linux

package tray

import (
	"bytes"
	"context"
	"runtime"

	"fyne.io/systray"
	ico "github.com/sergeymakinen/go-ico"

	"transom/app/icon"
)

// watchHost has nothing to watch where the tray is part of the system.
func watchHost(tell func(visible bool), _ func()) error {
	tell(true)
	return nil
}

// showIcon calls shown once the icon can be changed, and returns when ctx ends.
func showIcon(ctx context.Context, shown func()) {
	systray.Run(func() {
		systray.SetIcon(iconFile(icon.Idle))
		context.AfterFunc(ctx, systray.Quit)
		shown()
	}, nil)
}

func iconFile(state icon.State) []byte {
	if runtime.GOOS != "windows" {
		return icon.PNG(state)
	}
	var file bytes.Buffer
	_ = ico.Encode(&file, icon.Draw(state)) // a buffer takes everything
	return file.Bytes()
}
