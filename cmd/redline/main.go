// Command redline reviews a Markdown draft and a model's verdict on it as
// track changes, in the terminal. This package holds only flags, streams and
// exit codes, with a file for each command.
package main

import (
	"os"
	"runtime/debug"
	"time"
)

func main() {
	putOffCollecting()
	os.Exit(run(os.Args[1:], &app{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

// putOffCollecting spends some memory on a quicker first answer: collecting
// garbage takes about a sixth of the time to read a large draft.
func putOffCollecting() {
	const percent, while = 300, 150 * time.Millisecond
	usual := debug.SetGCPercent(percent)
	time.AfterFunc(while, func() { debug.SetGCPercent(usual) })
}
