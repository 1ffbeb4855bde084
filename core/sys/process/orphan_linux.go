package process

import "syscall"

// dieWithParent ends the child even if redline is killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
