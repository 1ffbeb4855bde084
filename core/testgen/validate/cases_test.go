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

// TestCases checks the files in an archive for each language. The comment on a test's
// first line lists its findings, with a ? after a warning; a real test has none.
func TestCases(t *testing.T) {
	for _, language := range []string{"python", "go", "typescript"} {
		t.Run(language, func(t *testing.T) { checkCases(t, cases(t, language)) })
	}
}

func checkCases(t *testing.T, files []text.File) {
	wanted := regexp.MustCompile(`(?:#|//) ([a-z? -]+)$`)
	for _, file := range check(t, validate.Checker{}, files...).Files {
		if len(file.Tests) == 0 {
			t.Errorf("%s has no tests", file.Name)
		}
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
func cases(t testing.TB, language string) []text.File {
	files := archived(t, language)
	for i := 1; i < len(files); i++ {
		files[i].Text = files[0].Text + files[i].Text
	}
	return files[1:]
}

func archived(t testing.TB, name string) (files []text.File) {
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		files = append(files, text.File{Name: file.Name, Text: string(file.Data)})
	}
	return files
}

func TestDisguisedStubs(t *testing.T) {
	for _, source := range archived(t, "disguised") {
		t.Run(source.Name, func(t *testing.T) {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				report := check(t, validate.Checker{}, text.File{Name: source.Name, Text: text.WithLineEnd(source.Text, lineEnd)})
				for _, test := range report.Files[0].Tests {
					// "" in x fails if x is None, so that one is a weak check and not a stub.
					if test.Real != (test.Name == "test_empty_string_in") {
						t.Errorf("%s: real is %v", test.Name, test.Real)
					}
				}
				if found := len(report.Files[0].Tests); found != 40 {
					t.Errorf("found %d tests", found)
				}
			}
		})
	}
}
