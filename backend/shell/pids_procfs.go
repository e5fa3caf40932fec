//go:build unix && !darwin

package shell

import (
	"os"
	"strconv"
)

// processIDs returns nothing on a system without /proc.
func processIDs() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}
