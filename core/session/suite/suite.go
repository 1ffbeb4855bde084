// Package suite is the work on a design's test files: surveying them, and mending
// them one by one, each in a session of its own.
package suite

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// Suite is the test files of a design, each as its person last left it.
type Suite struct {
	Design text.File
	Plan   *scaffold.Plan
	Files  []*File

	opts session.Options
}

// Survey reads and validates the tests at some paths, or else in the design's
// own test file. A lone file that does not exist yet is generated. It does all
// the slow work, but locks and writes nothing, so it may run beside the screen.
func Survey(ctx context.Context, draft text.File, paths []string, opts session.Options) (*Suite, error) {
	doc, err := markdown.ParseFile(draft)
	if err != nil {
		return nil, err
	}
	opts.Piped = false // the design may be; its tests are not
	s := &Suite{Design: draft, Plan: scaffold.New(new(design.Read(doc)), scaffold.Options{Draft: draft.Name}), opts: opts}
	if paths, err = s.locate(paths); err != nil {
		return nil, err
	}
	working := make([]text.File, len(paths))
	for i, path := range paths {
		file, err := s.recall(path, len(paths) == 1)
		if err != nil {
			return nil, err
		}
		s.Files, working[i] = append(s.Files, file), file.last.File
	}
	if len(working) == 1 && strings.TrimSpace(working[0].Text) == "" {
		return s, s.generate(ctx)
	}
	report, err := s.check(ctx, working...)
	for i, checked := range report.Files {
		s.Files[i].remember(checked)
	}
	return s, err
}

func (s *Suite) locate(paths []string) ([]string, error) {
	if len(paths) > 0 {
		return validate.Find(paths)
	}
	if err := s.Plan.Unfit(); err != nil {
		return nil, err
	}
	path, err := s.Plan.Locate()
	return []string{path}, err
}

// recall reads a file, with the changes that an earlier sitting left unwritten.
func (s *Suite) recall(path string, mayBeNew bool) (*File, error) {
	f := &File{Name: path, suite: s, checked: map[string]validate.File{}, exists: make(chan struct{})}
	f.takesLines = sync.OnceValue(func() bool { return len(s.Plan.For(path).Offers("")) > 0 })
	source, err := readSource(path, mayBeNew)
	if err != nil {
		return nil, err
	}
	source.Read = func(*review.Document) (review.Reading, error) { return review.Reading{}, nil }
	looking := s.opts
	looking.ReadOnly = true
	recalled, err := session.OpenSource(source, looking)
	if err != nil {
		return nil, err
	}
	f.last.File = source.File
	f.last.Text, f.unwritten = recalled.Review().Documents[0].Text, recalled.Review().Unwritten()
	return f, recalled.Close()
}

func readSource(path string, mayBeNew bool) (session.Source, error) {
	file, err := text.ReadFile(path)
	language := scaffold.LanguageOf(path)
	if errors.Is(err, fs.ErrNotExist) && mayBeNew && language != "" {
		return session.Source{File: text.File{Name: path}, Language: language, Absent: true}, nil
	}
	return session.Source{File: file, Language: cmp.Or(language, "python")}, err
}

func (s *Suite) generate(ctx context.Context) error {
	if err := s.Plan.Unfit(); err != nil {
		return err
	}
	f := s.Files[0]
	result, err := s.Plan.Generate(ctx, s.opts.Config.Python, scaffold.Empty(f.Name))
	f.generated = result.File().Text
	f.remember(result.File())
	return err
}

func (s *Suite) check(ctx context.Context, files ...text.File) (validate.Report, error) {
	return validate.Checker{Python: s.opts.Config.Python, Design: s.Plan.Design}.Check(ctx, files)
}

// OnDisk validates the files as they are saved. It fails with fs.ErrNotExist if one is not.
func (s *Suite) OnDisk(ctx context.Context) (validate.Report, error) {
	files := make([]text.File, len(s.Files))
	for i, f := range s.Files {
		var err error
		if files[i], err = text.ReadFile(f.Name); err != nil {
			return validate.Report{}, err
		}
	}
	return s.check(ctx, files...)
}

// Scenario finds a scenario by its id, or gives nil.
func (s *Suite) Scenario(id string) *design.Scenario {
	scenarios := s.Plan.Design.Scenarios
	if at := slices.IndexFunc(scenarios, func(row design.Scenario) bool { return row.ID == id }); at >= 0 {
		return &scenarios[at]
	}
	return nil
}

// withoutMissing drops the missing scenarios that another file settles.
func (s *Suite) withoutMissing(own *File, findings []finding.Finding, settles func(other validate.File, id string) bool) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return f.Rule == validate.MissingScenario && slices.ContainsFunc(s.Files, func(other *File) bool {
			return other != own && settles(other.last, f.Subject)
		})
	})
}

func covers(file validate.File, id string) bool {
	return slices.ContainsFunc(file.Tests, func(t validate.Test) bool { return slices.Contains(t.Covers, id) })
}

// answersFor reports whether a file says itself that a scenario is missing, or
// cannot be parsed and so may have its test.
func answersFor(file validate.File, id string) bool {
	return slices.ContainsFunc(file.Findings, func(f finding.Finding) bool {
		return f.Rule == validate.SyntaxError || f.Rule == validate.MissingScenario && f.Subject == id
	})
}

// Close lets go of the files that were opened.
func (s *Suite) Close() (err error) {
	for _, f := range s.Files {
		if f.Session != nil {
			err = errors.Join(err, f.Session.Close())
		}
	}
	return err
}
