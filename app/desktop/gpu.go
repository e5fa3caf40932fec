package desktop

import (
	"path/filepath"

	"github.com/wailsapp/wails/v2/pkg/options/linux"
)

// GPUPolicy turns OpenGL off where there is no graphics card, as in many virtual machines. Emulated, it is several times slower than plain painting.
func GPUPolicy() linux.WebviewGpuPolicy {
	for _, device := range []string{"/dev/dri/renderD*", "/dev/nvidia[0-9]*", "/dev/dxg"} {
		if found, _ := filepath.Glob(device); len(found) > 0 {
			return linux.WebviewGpuPolicyOnDemand
		}
	}
	return linux.WebviewGpuPolicyNever
}
