// Fit writes the weights by which redline tells findings from remarks.
//
//	go run ./core/verdict/fit -corpus FOLDER
//
// Run it from the root of the repository after a change to the segmenter, the
// wording, the features or the sample reviews. FOLDER holds labelled reviews:
// wild/key.jsonl with wild/ID/verdict.md, and pairs.jsonl with pairs/ID/verdict.md.
// The samples in core/verdict/testdata are always used.
//
// The model is a logistic regression. Before it writes the weights, fit prints how
// they do on the wild reviews and the samples when each repository or sample is left out of the fitting.
package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/verdict/classify"
)

func main() {
	corpus := flag.String("corpus", "", "the `folder` of labelled reviews")
	folder := flag.String("package", "core/verdict", "the `folder` of the verdict package")
	verbose := flag.Bool("v", false, "name each mistake")
	flag.Parse()
	if err := run(*corpus, *folder, *verbose, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(2)
	}
}

func run(corpus, folder string, verbose bool, out io.Writer) error {
	wild, err := readWild(filepath.Join(corpus, "wild"))
	if err != nil {
		return err
	}
	pairs, err := readPairs(corpus)
	if err != nil {
		return err
	}
	samples, err := readSamples(filepath.Join(folder, "testdata"))
	if err != nil {
		return err
	}
	data := newDataset(slices.Concat(wild, pairs, samples))
	mistakes := io.Discard
	if verbose {
		mistakes = out
	}
	fmt.Fprintf(out, "%d wild reviews and copies, %d pairs, %d samples and copies\n", len(wild), len(pairs), len(samples))
	plain, disguised, invented := data.validate(mistakes)
	fmt.Fprintln(out, "with repositories left out:", plain)
	fmt.Fprintln(out, "their copies in other forms:", disguised)
	fmt.Fprintln(out, "the samples, each left out:", invented)
	return os.WriteFile(filepath.Join(folder, "classify", "weights.tsv"), []byte(format(data.fit(func(*review) bool { return true }))), 0o644)
}

func format(model classify.Model) string {
	var lines []string
	for f := range maps.Keys(model) {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%.2f\n", f.Group, f.Name, f.With, model[f]))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}
