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

	"redline/core/doc/text"
	"redline/core/sys/process"
)

//go:embed dump.py
var dumpScript string

var errNotPython = errors.New("it did not print a syntax tree")

// Tree is a parsed file, or the reason that it does not parse.
type Tree struct {
	Root    *Node     // nil if there is a Problem
	Problem string    // the syntax error, in CPython's words
	Place   text.Span // the line of the Problem
}

// Program is the Python to run: the one that is named, or else python3.
func Program(named string) string {
	if runtime.GOOS == "windows" {
		return cmp.Or(named, "python") // its python3 only opens the Store
	}
	return cmp.Or(named, "python3")
}

// Parse parses the files with one run of Python, and calls each with the index and tree of every file.
func Parse(ctx context.Context, program string, files []text.File, each func(int, Tree)) error {
	program = Program(program)
	var input strings.Builder
	for _, file := range files {
		input.WriteString(strconv.Itoa(len(file.Text)) + "\n" + file.Text)
	}
	result, err := process.Run(ctx, process.Command{
		Args:      []string{program, "-I", "-S", "-W", "ignore", "-c", dumpScript},
		Stdin:     input.String(),
		Timeout:   2 * time.Minute,
		MaxOutput: 1<<20 + 100*input.Len(),
	})
	if errors.Is(err, process.ErrNotFound) {
		return fmt.Errorf("reading tests takes Python, and %s %w; install Python 3.8 or later, or name one with --python", program, process.ErrNotFound)
	}
	if ctx.Err() != nil {
		return fmt.Errorf("stopped before the tests were read: %w", ctx.Err())
	}
	rest := result.Stdout
	for i := 0; err == nil && i < len(files); i++ {
		var records string
		var tree Tree
		records, rest, _ = strings.Cut(rest, "\x00\x00")
		if tree, err = decode(records+"\x00", files[i].Text); err == nil {
			each(i, tree)
		}
	}
	if err != nil {
		return fmt.Errorf("%s could not parse the tests: %w%s; name Python 3.8 or later with --python", program, err, LastWords(result.Stderr))
	}
	return nil
}

// LastWords is the last line of a failed Python's output, which names the
// exception, in brackets and ready to add to a message. It is "" if there is none.
func LastWords(output string) string {
	if output = strings.TrimSpace(output); output == "" {
		return ""
	}
	return " (" + text.LineAt(output, len(output)).Of(output) + ")"
}
