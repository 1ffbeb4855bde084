//go:build unix && !linux

package process

import "syscall"

// dieWithParent does nothing: macOS has no way to ask for it.
func dieWithParent(*syscall.SysProcAttr) {}
