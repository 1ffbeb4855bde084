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
	"redline/core/session/folder"
	"redline/core/sys/crash"
	"redline/core/verdict"
)

// The argument that stands for standard input, and the name of the file that it gives.
const (
	Stdin     = "-"
	StdinName = "standard input"
)

// Input is the files of a review, the draft first, and the verdicts on them.
type Input struct {
	Files    []text.File
	Docs     []*markdown.Doc // one for each file
	Verdicts []verdict.Verdict
}

// UnreadableVerdictError says that a verdict's file is there, but is empty or
// not text. Load returns the draft with it, for a caller that goes on without.
type UnreadableVerdictError struct{ error }

// Load reads and parses some drafts and their verdicts. A folder among the drafts
// stands for its Markdown files, and a file that is named twice counts once.
func Load(stdin io.Reader, draftPaths []string, verdictPaths ...string) (Input, error) {
	draftPaths, err := expand(draftPaths, verdictPaths)
	if err != nil {
		return Input{}, err
	}
	paths := slices.Concat(draftPaths, verdictPaths)
	if i := slices.Index(paths, Stdin); i >= 0 && slices.Contains(paths[i+1:], Stdin) {
		return Input{}, errors.New("only one file can come from standard input; give a path for the other")
	}
	var in Input
	for n, path := range draftPaths {
		file, err := Read(stdin, path)
		if err != nil {
			return Input{}, err
		} else if n == 0 && isBlank(file) {
			return Input{}, fmt.Errorf("%s is empty; name a draft that has text", file.Name)
		}
		in.Files = append(in.Files, file)
	}
	parsing := crash.Meanwhile(in.parse)
	verdicts, unread := readVerdicts(stdin, draftPaths, verdictPaths)
	if err := parsing(); err != nil {
		return Input{}, err
	}
	for _, v := range verdicts {
		if swapped(in.Files[0].Name, in.Docs[0], v) {
			return Input{}, fmt.Errorf("%s looks like the verdict and %s like the draft; give the draft first", in.Files[0].Name, v.Name)
		}
	}
	in.Verdicts = verdicts
	return in, unread
}

func (in *Input) parse() error {
	for _, file := range in.Files {
		doc, err := markdown.ParseFile(file)
		if err != nil {
			return err
		}
		in.Docs = append(in.Docs, doc)
	}
	return nil
}

// MaxFiles is the most files that one review may cover.
const MaxFiles = 200

// ErrTooManyFiles is the refusal past MaxFiles.
var ErrTooManyFiles = errors.New("there are more than the limit of 200 files a review; name fewer")

func expand(draftPaths, verdictPaths []string) (paths []string, err error) {
	for _, path := range draftPaths {
		members := []string{path}
		if text.IsFolder(path) {
			members = slices.DeleteFunc(folder.Members(path), func(member string) bool { return among(verdictPaths, member) })
		}
		if len(members) == 0 {
			return nil, fmt.Errorf("%s holds no Markdown draft; name a draft, or another folder", path)
		}
		if len(paths)+len(members) > MaxFiles {
			return nil, ErrTooManyFiles
		}
		for _, member := range members {
			if !among(paths, member) {
				paths = append(paths, member)
			}
		}
	}
	return paths, nil
}

func among(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return sameFile(other, path) })
}

// Beside reads the verdicts that lie beside a draft, if any.
func Beside(draftPath string) ([]verdict.Verdict, error) {
	return readVerdicts(nil, nil, folder.Beside(draftPath))
}

// readVerdicts stops at the first that cannot be read.
func readVerdicts(stdin io.Reader, draftPaths, paths []string) (verdicts []verdict.Verdict, err error) {
	for _, path := range paths {
		if among(draftPaths, path) {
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
