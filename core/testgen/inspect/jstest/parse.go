package jstest

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf16"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

//go:embed dump.cjs
var dumpScript string

// ErrNoParser is why no test can be read on a machine without Node.js or TypeScript's parser.
var ErrNoParser = errors.New("reading TypeScript and JavaScript tests takes Node.js and version 5 or 6 of the typescript package")

// tree is a parsed file, or the reason that it does not parse.
type tree struct {
	Root    *node
	Problem string
	At      int
}

// FindParser is the path of TypeScript's library. Loading it runs it, so only
// the user's own environment says where to look, and never the project that is
// being checked. Version 7 has no such library.
func FindParser() (string, error) {
	var packages []string
	for _, folder := range filepath.SplitList(os.Getenv("NODE_PATH")) {
		if folder != "" {
			packages = append(packages, filepath.Join(folder, "typescript"))
		}
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		compiler, err := filepath.EvalSymlinks(filepath.Join(folder, "tsc"))
		if err == nil && filepath.IsAbs(folder) { // on Windows it is a script beside the packages, and elsewhere a link into one
			packages = append(packages, filepath.Dir(filepath.Dir(compiler)), filepath.Join(folder, "node_modules", "typescript"))
		}
	}
	for _, folder := range packages {
		library := filepath.Join(folder, "lib", "typescript.js")
		if text.IsFile(library) {
			return filepath.Abs(library)
		}
	}
	return "", fmt.Errorf("%w; run `npm install -g typescript@6`, or set NODE_PATH=node_modules to trust the project's own copy", ErrNoParser)
}

// parse parses the files with one run of Node.js.
func parse(ctx context.Context, files []text.File, each func(int, tree)) error {
	library, err := FindParser()
	if err != nil {
		return err
	}
	type source struct{ Extension, Text string }
	sources := make([]source, len(files))
	for i, file := range files {
		sources[i] = source{filepath.Ext(file.Name), file.Text}
	}
	input, _ := json.Marshal(sources) // strings always marshal
	result, err := process.Run(ctx, process.Command{
		Args:      []string{"node", "--input-type=commonjs", "-e", dumpScript, library},
		Stdin:     string(input),
		Timeout:   2 * time.Minute,
		MaxOutput: 1<<20 + 200*len(input),
	})
	if errors.Is(err, process.ErrNotFound) {
		return fmt.Errorf("%w, and node was not found; install Node.js 18 or later", ErrNoParser)
	}
	rest := result.Stdout
	for i := 0; err == nil && i < len(files); i++ {
		var line string
		var parsed tree
		line, rest, _ = strings.Cut(rest, "\n")
		parsed, err = decode(line, files[i].Text)
		if err == nil {
			each(i, parsed)
		}
	}
	if err != nil {
		return fmt.Errorf("node could not parse the tests with %s: %w; install it again with `npm install -g typescript@6`", library, err)
	}
	return nil
}

// decode reads the line that dump.cjs printed for src, and turns its offsets into those of bytes.
func decode(line, src string) (tree, error) {
	var parsed tree
	if err := json.Unmarshal([]byte(line), &parsed); err != nil {
		return tree{}, err
	}
	offsets := make([]int32, 0, len(src)+1)
	for at, r := range src {
		for range utf16.RuneLen(r) {
			offsets = append(offsets, int32(at))
		}
	}
	offsets = append(offsets, int32(len(src)))
	inBytes := func(unit int) int { return int(offsets[max(0, min(unit, len(offsets)-1))]) }
	parsed.At = inBytes(parsed.At)
	parsed.Root.Walk(func(n *node) bool {
		n.Span = text.Span{Start: inBytes(min(n.Span.Start, n.Span.End)), End: inBytes(n.Span.End)}
		return true
	})
	return parsed, nil
}
