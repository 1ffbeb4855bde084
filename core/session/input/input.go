// Package input loads the DRAFT and VERDICT arguments that the screen and the
// commands share. Each of its errors is one line that says what to do.
package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/sys/crash"
	"redline/core/verdict"
)

// The argument that stands for standard input, and the name of the file that it gives.
const (
	Stdin     = "-"
	StdinName = "standard input"
)

// Input is a draft and the verdicts on it.
type Input struct {
	File     text.File
	Doc      *markdown.Doc
	Verdicts []verdict.Verdict
}

// UnreadableVerdictError says that a verdict's file is there, but is empty or
// not text. Load returns the draft with it, for a caller that goes on without.
type UnreadableVerdictError struct{ error }

// Load reads and parses a draft and its verdicts.
func Load(stdin io.Reader, draftPath string, verdictPaths ...string) (Input, error) {
	paths := append([]string{draftPath}, verdictPaths...)
	if i := slices.Index(paths, Stdin); i >= 0 && slices.Contains(paths[i+1:], Stdin) {
		return Input{}, errors.New("only one file can come from standard input; give a path for the other")
	}
	file, err := Read(stdin, draftPath)
	if err != nil {
		return Input{}, err
	} else if isBlank(file) {
		return Input{}, fmt.Errorf("%s is empty; name a draft that has text", file.Name)
	}
	in := Input{File: file}
	parsing := crash.Meanwhile(func() (err error) {
		in.Doc, err = markdown.ParseFile(file)
		return err
	})
	verdicts, unread := readVerdicts(stdin, draftPath, verdictPaths)
	if err := parsing(); err != nil {
		return Input{}, err
	}
	for _, v := range verdicts {
		if swapped(file.Name, in.Doc, v) {
			return Input{}, fmt.Errorf("%s looks like the verdict and %s like the draft; give the draft first", file.Name, v.Name)
		}
	}
	in.Verdicts = verdicts
	return in, unread
}

// readVerdicts stops at the first that cannot be read.
func readVerdicts(stdin io.Reader, draftPath string, paths []string) (verdicts []verdict.Verdict, err error) {
	for _, path := range paths {
		if sameFile(draftPath, path) {
			return verdicts, fmt.Errorf("%s is given as both draft and verdict; name the draft, then its review", path)
		}
		v, err := readVerdict(stdin, path)
		if err != nil {
			return verdicts, err
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// Read reads the file that an argument names, which may be Stdin.
func Read(stdin io.Reader, path string) (text.File, error) {
	if path == Stdin {
		return text.Read(StdinName, stdin)
	}
	return text.ReadFile(path)
}

// Verdict reads one verdict from its file.
func Verdict(path string) (verdict.Verdict, error) { return readVerdict(nil, path) }

func readVerdict(stdin io.Reader, path string) (verdict.Verdict, error) {
	file, err := Read(stdin, path)
	switch {
	case errors.As(err, new(text.NotTextError)):
		return verdict.Verdict{}, UnreadableVerdictError{err}
	case err != nil:
		return verdict.Verdict{}, err
	case isBlank(file):
		return verdict.Verdict{}, UnreadableVerdictError{fmt.Errorf("%s is empty; run the review again, or name another verdict", file.Name)}
	}
	v, err := verdict.Read(file.Name, file.Text)
	if err != nil && !strings.HasPrefix(err.Error(), file.Name) {
		err = fmt.Errorf("%s: %w", file.Name, err)
	}
	return v, err
}

func isBlank(file text.File) bool { return strings.TrimSpace(file.Text) == "" }

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
