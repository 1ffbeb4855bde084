// Command redline reviews a Markdown draft and a model's verdict on it as
// track changes, in the terminal. This package holds only flags, streams and
// exit codes, with a file for each command.
package main

import (
	"os"

	"redline/core/sys/collector"
)

func main() {
	collector.PutOff()
	os.Exit(run(os.Args[1:], &app{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}
