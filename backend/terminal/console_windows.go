package terminal

import (
	"os"
	"strings"
	"sync"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"transom/backend/shell"
)

// console is a shell on a pseudo console, in a job object that ends with Transom.
type console struct {
	input, output *os.File
	process, job  windows.Handle

	mu     sync.Mutex
	pseudo windows.Handle // 0 once it is closed
}

func splitWords(commandLine string) ([]string, error) {
	return windows.DecomposeCommandLine(commandLine)
}

func (s Size) coord() windows.Coord { return windows.Coord{X: int16(s.Columns), Y: int16(s.Rows)} }

func startConsole(p program, dir string, environment []string, size Size) (*console, error) {
	itsInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer itsInput.Close()
	output, itsOutput, err := os.Pipe()
	if err != nil {
		input.Close()
		return nil, err
	}
	defer itsOutput.Close()
	c := &console{input: input, output: output}
	err = windows.CreatePseudoConsole(size.coord(), windows.Handle(itsInput.Fd()), windows.Handle(itsOutput.Fd()), 0, &c.pseudo)
	if err == nil {
		err = c.start(p, dir, environment)
	}
	if err != nil {
		output.Close() // nobody reads it, which closing the console would wait for
		c.close()
		return nil, err
	}
	return c, nil
}

// start does what os/exec can't: it attaches a process to the pseudo console.
func (c *console) start(p program, dir string, environment []string) error {
	line, err := windows.UTF16PtrFromString(windows.ComposeCommandLine(p))
	if err != nil {
		return err
	}
	folder, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return err
	}
	attributes, err := windows.NewProcThreadAttributeList(1)
	if err != nil {
		return err
	}
	defer attributes.Delete()
	// This attribute takes the handle itself in the place of a pointer.
	handle := *(*unsafe.Pointer)(unsafe.Pointer(&c.pseudo))
	if err := attributes.Update(windows.PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, handle, unsafe.Sizeof(c.pseudo)); err != nil {
		return err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb = uint32(unsafe.Sizeof(startup))
	startup.Flags = windows.STARTF_USESTDHANDLES // with none given, so that it doesn't get Transom's
	block := utf16.Encode([]rune(strings.Join(environment, "\x00") + "\x00\x00"))
	const flags = windows.EXTENDED_STARTUPINFO_PRESENT | windows.CREATE_UNICODE_ENVIRONMENT | windows.CREATE_SUSPENDED
	var started windows.ProcessInformation
	if err := windows.CreateProcess(nil, line, nil, nil, false, flags, &block[0], folder, &startup.StartupInfo, &started); err != nil {
		return err
	}
	_ = windows.CloseHandle(started.Thread)
	c.process = started.Process
	if c.job, err = shell.ResumeInNewJob(int(started.ProcessId)); err != nil {
		_ = windows.TerminateProcess(c.process, 1)
	}
	return err
}

func (c *console) resize(size Size) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pseudo != 0 {
		_ = windows.ResizePseudoConsole(c.pseudo, size.coord())
	}
}

func (c *console) wait() int {
	var code uint32
	_, _ = windows.WaitForSingleObject(c.process, windows.INFINITE)
	_ = windows.GetExitCodeProcess(c.process, &code)
	return int(code)
}

func (c *console) hangUp() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pseudo != 0 {
		windows.ClosePseudoConsole(c.pseudo)
		c.pseudo = 0
	}
}

func (c *console) kill() { _ = windows.TerminateJobObject(c.job, 1) }

func (c *console) close() {
	_ = windows.CloseHandle(c.job)
	c.hangUp()
	_ = windows.CloseHandle(c.process)
	c.input.Close()
	c.output.Close()
}

// folders is empty, since Windows doesn't tell another process's current folder.
func (*console) folders() []string { return nil }
