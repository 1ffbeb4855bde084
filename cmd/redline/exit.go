package main

import (
	"strconv"

	"redline/core/review"
)

// exitCode is an outcome that has been reported already, and only sets the
// exit status. Any other error is printed, and exits with exitCannotRun.
type exitCode int

const (
	exitCheckFailed exitCode = 1
	exitCannotRun   exitCode = 2
	exitSentBack    exitCode = 10
	exitRejected    exitCode = 11
	exitUndecided   exitCode = 12
)

func (c exitCode) Error() string { return "exit status " + strconv.Itoa(int(c)) }

func exitFor(outcome review.Outcome) error {
	return map[review.Outcome]error{"": exitUndecided, review.SendBack: exitSentBack, review.Reject: exitRejected}[outcome]
}
