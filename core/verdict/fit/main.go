// Fit writes the weights by which redline tells findings from remarks.
//
//	go run ./core/verdict/fit -corpus FOLDER
//
// Run it from the root of the repository after a change to the segmenter, the
// wording, the features or the sample reviews. FOLDER holds labelled reviews:
// wild/key.jsonl with wild/ID/verdict.md, and pairs.jsonl with pairs/ID/verdict.md.
// The samples in core/verdict/testdata are always used.
//
// With -validate it writes nothing, and prints how the weights do on each real
// review and labelled sample when its repository is left out of the fitting.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

type options struct {
	corpus, folder    string
	validate, verbose bool
}

func main() {
	var o options
	flag.StringVar(&o.corpus, "corpus", "", "the `folder` of labelled reviews")
	flag.StringVar(&o.folder, "package", "core/verdict", "the `folder` of the verdict package")
	flag.BoolVar(&o.validate, "validate", false, "print the figures with repositories left out")
	flag.BoolVar(&o.verbose, "v", false, "name each mistake that -validate finds")
	flag.Parse()
	if err := run(o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(2)
	}
}

func run(o options, out io.Writer) error {
	wild, err := readWild(filepath.Join(o.corpus, "wild"))
	if err != nil {
		return err
	}
	pairs, err := readPairs(o.corpus)
	if err != nil {
		return err
	}
	short, err := readSamples(filepath.Join(o.folder, "testdata"))
	if err != nil {
		return err
	}
	long, err := readLabelled(filepath.Join(o.folder, "testdata", "labelled"))
	if err != nil {
		return err
	}
	if !o.validate {
		return os.WriteFile(filepath.Join(o.folder, "classify", "weights.bin"), fit(slices.Concat(wild, long, pairs, short)), 0o644)
	}
	mistakes := io.Discard
	if o.verbose {
		mistakes = out
	}
	isShort := func(r *review) bool { return len(r.text) < shortSample }
	brief, full := slices.DeleteFunc(slices.Clone(long), func(r *review) bool { return !isShort(r) }), slices.DeleteFunc(long, isShort)
	scores, err := validate(slices.Concat(pairs, short), mistakes, wild, full, brief)
	if err != nil {
		return err
	}
	for n, name := range []string{"real reviews", "long samples", "short samples"} {
		fmt.Fprintf(out, "%s: %s\n", name, &scores[n])
	}
	return nil
}
