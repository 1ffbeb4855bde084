package process

import (
	"os/exec"
	"sync"

	"golang.org/x/sys/windows"
)

// startGroup puts the child in a job, which its own children inherit. If it
// cannot join one, cancelling still ends the child itself.
func startGroup(cmd *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	end = sync.OnceFunc(func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	})
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		end()
		return nil, err
	}
	_ = cmd.Process.WithHandle(func(child uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(child))
	})
	return end, nil
}
