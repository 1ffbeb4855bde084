//go:build unix

package process

import (
	"os/exec"
	"sync"
	"syscall"
)

// startGroup gives the child a session of its own, which is both a process
// group to end and a wall between it and redline's terminal.
func startGroup(cmd *exec.Cmd) (end func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithParent(cmd.SysProcAttr)
	return sync.OnceFunc(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails only if all have ended
	}), cmd.Start()
}
