// Package python gets exact syntax trees from CPython, the only exact parser
// of Python, without running any of the code that it parses.
package python

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

//go:embed dump.py
var dumpScript string

var errNotPython = errors.New("it did not print a syntax tree")

// Tree is a parsed file, or the reason that it does not parse.
type Tree struct {
	Root     *Node     // nil if there is a Problem, or the file is TooLarge
	TooLarge bool      // it has more than MaxParts, and was not parsed
	Problem  string    // the syntax error, in CPython's words
	Place    text.Span // the line of the Problem
}

// Program is the Python to run: the one that is named, or else python3.
func Program(named string) string {
	if runtime.GOOS == "windows" {
		return cmp.Or(named, "python") // its python3 only opens the Store
	}
	return cmp.Or(named, "python3")
}

// MaxParts is how many words, strings, operators and brackets a file may have, apart from
// long runs of plain values. CPython takes up to 2 KB and 6 µs for each.
const MaxParts = 250_000

// large is the bytes of source from which two runs of Python share the work.
const large = 512 << 10

// Parse parses the files, and calls each with the index and tree of every one in order.
func Parse(ctx context.Context, program string, files []text.File, each func(int, Tree)) error {
	program = Program(program)
	var input strings.Builder
	for _, file := range files {
		input.WriteString(strconv.Itoa(len(file.Text)) + "\n" + file.Text)
	}
	jobs := [][]string{{"compile", "tree"}}
	if input.Len() > large {
		jobs = [][]string{{"compile"}, {"tree"}}
	}
	outputs := make([]string, len(jobs))
	group, ctx := errgroup.WithContext(ctx)
	for i, job := range jobs {
		group.Go(func() (err error) {
			outputs[i], err = dump(ctx, program, job, input.String())
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, file := range files {
		var tree Tree
		for j := range outputs {
			records, rest, _ := strings.Cut(outputs[j], "\x00\x00")
			outputs[j] = rest
			next, err := decode(records, file.Text)
			if err != nil {
				return failure(program, err, "")
			}
			if tree.Problem == "" {
				tree = next
			}
		}
		each(i, tree)
	}
	return nil
}

func dump(ctx context.Context, program string, jobs []string, input string) (string, error) {
	result, err := process.Run(ctx, process.Command{
		Args:      append([]string{program, "-I", "-S", "-W", "ignore", "-c", dumpScript, strconv.Itoa(MaxParts)}, jobs...),
		Stdin:     input,
		Timeout:   2 * time.Minute,
		MaxOutput: 1<<20 + 100*len(input),
	})
	if errors.Is(err, process.ErrNotFound) {
		return "", fmt.Errorf("reading tests takes Python, and %s %w; install Python 3.8 or later, or name one with --python", program, process.ErrNotFound)
	}
	if err != nil {
		return "", failure(program, err, result.Stderr)
	}
	return result.Stdout, nil
}

func failure(program string, err error, stderr string) error {
	return fmt.Errorf("%s could not parse the tests: %w%s; name Python 3.8 or later with --python", program, err, LastWords(stderr))
}

// LastWords is the last line of a failed Python's output, which names the
// exception, in brackets and ready to add to a message. It is "" if there is none.
func LastWords(output string) string {
	if output = strings.TrimSpace(output); output == "" {
		return ""
	}
	return " (" + text.LineAt(output, len(output)).Of(output) + ")"
}
