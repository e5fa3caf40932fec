package shell

import "golang.org/x/sys/windows"

// ResumeInNewJob lets a suspended process run in a job object, whose processes end when its handle closes.
func ResumeInNewJob(pid int) (windows.Handle, error) {
	job, err := newJobObject()
	if err != nil {
		return 0, err
	}
	if err := resumeInJob(pid, job); err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}
