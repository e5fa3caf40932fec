package shell

import "golang.org/x/sys/unix"

func processIDs() []int {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var pids []int
	for i := range processes {
		pids = append(pids, int(processes[i].Proc.P_pid))
	}
	return pids
}
