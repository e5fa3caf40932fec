package sandbox

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// keptCapabilities let root work on files of any owner, and serve on any port. With the others it could undo the sandbox.
var keptCapabilities = []struct {
	name string
	bit  int
}{
	{"CAP_CHOWN", unix.CAP_CHOWN}, {"CAP_DAC_OVERRIDE", unix.CAP_DAC_OVERRIDE}, {"CAP_FOWNER", unix.CAP_FOWNER}, {"CAP_FSETID", unix.CAP_FSETID},
	{"CAP_KILL", unix.CAP_KILL}, {"CAP_SETGID", unix.CAP_SETGID}, {"CAP_SETUID", unix.CAP_SETUID}, {"CAP_NET_BIND_SERVICE", unix.CAP_NET_BIND_SERVICE},
}

// dropCapabilities holds for the programs that this thread runs, since Landlock forbids them new privileges.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held, kept [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	for _, capability := range keptCapabilities {
		kept[0].Permitted |= held[0].Permitted & (1 << capability.bit)
	}
	kept[0].Effective = kept[0].Permitted
	return unix.Capset(&header, &kept[0])
}

// refuseNetwork lets this thread's programs open only local sockets. Landlock's own rules for ports miss Multipath TCP, and UDP on most kernels.
func refuseNetwork() error {
	arch, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64, "riscv64": unix.AUDIT_ARCH_RISCV64}[runtime.GOARCH]
	if !known {
		return fmt.Errorf("the network can't be cut on %s; install bubblewrap, or turn sandbox.network on", runtime.GOARCH)
	}
	const (
		load, equal, atLeast, answer = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_JMP | unix.BPF_JGE, unix.BPF_RET
		// Where struct seccomp_data has these.
		callAt, archAt, firstArgumentAt = 0, 4, 16
		firstX32Call                    = 1 << 30
	)
	// Jt and Jf are the numbers of steps to skip if a test is true or false.
	steps := []unix.SockFilter{
		{Code: load, K: archAt},
		{Code: equal, K: arch, Jf: 9},
		{Code: load, K: callAt},
		{Code: atLeast, K: firstX32Call, Jt: 7},
		{Code: equal, K: unix.SYS_IO_URING_SETUP, Jt: 6}, // opens sockets past this filter
		{Code: equal, K: unix.SYS_SOCKET, Jf: 4},
		{Code: load, K: firstArgumentAt},
		{Code: equal, K: unix.AF_UNIX, Jt: 2},
		{Code: equal, K: unix.AF_NETLINK, Jt: 1},
		{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENETUNREACH)},
		{Code: answer, K: unix.SECCOMP_RET_ALLOW},
		{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
	}
	program := unix.SockFprog{Len: uint16(len(steps)), Filter: &steps[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return fmt.Errorf("the network can't be cut: %w", errno)
	}
	return nil
}
