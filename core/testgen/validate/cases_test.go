package validate_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/text"
	"redline/core/testgen/validate"
)

// TestCases checks the files in testdata/python.txtar. The comment on a test's
// first line lists its findings, with a ? after a warning; a real test has none.
func TestCases(t *testing.T) {
	wanted := regexp.MustCompile(`# ([a-z? -]+)$`)
	for _, file := range check(t, validate.Checker{}, cases(t)...).Files {
		for _, f := range file.Findings {
			if f.Test == "" {
				t.Errorf("%s: %s", file.Name, f.Text())
			}
		}
		for _, test := range file.Tests {
			var got, want []string
			if comment := wanted.FindStringSubmatch(text.LineAt(file.Text, test.Span.Start).Of(file.Text)); comment != nil {
				want = strings.Fields(comment[1])
			}
			for _, f := range file.Findings {
				if test.Span.Contains(f.Place.Span) {
					got = append(got, f.Rule+map[bool]string{false: "?"}[f.IsError()])
				}
			}
			isStub := slices.ContainsFunc(want, func(rule string) bool { return !strings.HasSuffix(rule, "?") })
			if !slices.Equal(got, want) || test.Real == isStub {
				t.Errorf("%s %s: got %v and real %v, want %v", file.Name, test.Name, got, test.Real, want)
			}
		}
	}
}

// cases puts the archive's first file, which holds the imports, before each of the others.
func cases(t testing.TB) (files []text.File) {
	archive, err := txtar.ParseFile("testdata/python.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files[1:] {
		files = append(files, text.File{Name: file.Name, Text: string(archive.Files[0].Data) + string(file.Data)})
	}
	return files
}
