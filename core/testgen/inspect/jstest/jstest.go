// Package jstest is the inspector for TypeScript and JavaScript. dump.cjs has
// TypeScript's own parser translate a file for package trace. This package then
// finds the tests in it, and the calls that bear on whether they pass, as vitest,
// jest, mocha with chai, ava and Node.js's own runner write them.
package jstest

import (
	"context"
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/inspect/trace"
)

type node = trace.Node

// batchSize is the bytes of source that are worth starting another Node.js for.
const batchSize = 1 << 20

// maxSize is the largest source, which keeps the time and memory for its tree bounded.
const maxSize = 1 << 20

// These are not the code under test, unless the file defines or imports the name.
const (
	pureGlobals = "Array BigInt Boolean Error Infinity JSON Map Math NaN Number Object Promise RangeError RegExp Set String " +
		"Symbol SyntaxError TypeError isNaN parseFloat parseInt structuredClone"
	ambientGlobals = "Date performance queueMicrotask setImmediate setInterval setTimeout"
)

// typeCheck matches a check that the compiler makes, whether or not its code runs.
var typeCheck = text.Pattern(`@ts-expect-error|\b(?:expect|assert)Type|\bExpect<`)

// Inspector reads TypeScript and JavaScript tests.
func Inspector() inspect.Inspector {
	return inspect.InBatches(batchSize, inspect.UpTo(maxSize, func(ctx context.Context, files []text.File, each func(int, inspect.File)) error {
		return parse(ctx, files, func(i int, parsed tree) { each(i, describe(files[i].Text, parsed)) })
	}))
}

func describe(src string, parsed tree) inspect.File {
	if parsed.Root == nil {
		message := fmt.Sprintf("TypeScript cannot parse this: %s. Correct the syntax.", strings.TrimSuffix(parsed.Problem, "."))
		return inspect.Broken(inspect.SyntaxError, text.LineAt(src, parsed.At), message)
	}
	m := readModule(src, parsed.Root)
	m.collect(parsed.Root, suite{group: globals()})
	m.rewrite(parsed.Root, "")
	judge := trace.NewFile(src, parsed.Root)
	file := inspect.File{Helpers: m.helpers}
	for _, found := range m.tests {
		test := inspect.Test{Name: found.title, Labels: []string{found.title}, Span: found.Span, Extent: found.Span, Uses: found.uses}
		header := inspect.FirstLine(src, test.Span)
		switch {
		case found.isSkipped:
			test.Problems, test.Skipped = []inspect.Problem{inspect.AlwaysSkipped(header)}, true
		case found.hasNoCases:
			test.Problems = []inspect.Problem{inspect.NoCases(header)}
		default:
			test.Problems, test.Skipped = judge.Judge(found.Test)
		}
		if test.Problems != nil && test.Problems[0].Rule != inspect.Unwritten && typeCheck().MatchString(test.Span.Of(src)) {
			test.Problems = []inspect.Problem{{
				Rule: inspect.NoCheck, Place: header, Tolerated: true,
				Message: "It checks only types, so it fails only when the compiler runs. Assert something about a result.",
			}}
		}
		file.Tests = append(file.Tests, test)
	}
	return file
}

func globals() *trace.Group {
	definitions := map[string]*node{}
	for name := range strings.SplitSeq(pureGlobals, " ") {
		definitions[name] = &node{Kind: trace.Pure}
	}
	for name := range strings.SplitSeq(ambientGlobals, " ") {
		definitions[name] = &node{Kind: trace.Ambient}
	}
	return &trace.Group{Definitions: definitions}
}
