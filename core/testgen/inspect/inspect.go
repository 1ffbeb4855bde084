// Package inspect describes the tests of a file in a form that is the same for
// every language. The packages below it are the inspectors that fill it in:
// pytest, gotest and jstest. None of them runs a test.
package inspect

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"redline/core/doc/text"
	"redline/core/sys/crash"
)

// Inspector describes some files of one language. It calls each with the index
// of every file, in any order but one call at a time.
type Inspector func(ctx context.Context, files []text.File, each func(int, File)) error

// File is what an inspector saw in one file.
type File struct {
	Tests    []Test
	Problems []Problem           // those that make no test a stub, such as a missing import
	Helpers  map[string][]string // the names that each of the file's definitions uses
	Broken   bool                // it could not be parsed, and Problems says why
	Support  bool                // it may rightly have no tests of its own
}

// Test is one test of a file.
type Test struct {
	Name     string    // as its runner shows it
	Labels   []string  // where it may name a scenario: its name without the runner's prefix, then its documentation
	Span     text.Span // from its keyword to the end of its body
	Extent   text.Span // Span with any decorators
	Uses     []string  // the names that it and its set-up use
	Skipped  bool      // its runner always reports it as skipped
	Problems []Problem // any but a warning makes it a stub
}

// Broken describes a file that cannot be parsed.
func Broken(rule string, place text.Span, message string) File {
	return File{Broken: true, Problems: []Problem{{Rule: rule, Place: place, Message: message}}}
}

// InBatches splits files into batches of up to about size bytes, and has them described on every core.
func InBatches(size int, describe Inspector) Inspector {
	return func(ctx context.Context, files []text.File, each func(int, File)) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(runtime.GOMAXPROCS(0))
		var turn sync.Mutex
		var relay crash.Relay
		defer relay.Raise()
		share := evenShare(files, size)
		for first, end := 0, 0; first < len(files); first = end {
			for total := 0; end < len(files) && total < share; end++ {
				total += len(files[end].Text)
			}
			batch := files[first:end]
			group.Go(func() error {
				defer relay.Catch()
				return describe(ctx, batch, func(i int, file File) {
					turn.Lock()
					defer turn.Unlock()
					each(first+i, file)
				})
			})
		}
		return group.Wait()
	}
}

// evenShare is the size, of at most size bytes, that makes batches alike, so that no core idles after a short last one.
func evenShare(files []text.File, size int) int {
	total := 0
	for _, file := range files {
		total += len(file.Text)
	}
	return total/(total/size+1) + 1
}

// UpTo reports each file of more than size bytes as unreadable, and has the others described.
func UpTo(size int, describe Inspector) Inspector {
	return func(ctx context.Context, files []text.File, each func(int, File)) error {
		sources := slices.Clone(files)
		for i := range sources {
			if len(sources[i].Text) > size {
				sources[i].Text = ""
			}
		}
		return describe(ctx, sources, func(i int, file File) {
			if len(files[i].Text) > size {
				file = Broken(Unreadable, text.Span{}, fmt.Sprintf("This file is over the limit of %d MB for its language. Split it.", size>>20))
			}
			each(i, file)
		})
	}
}
