package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/testgen/validate"
)

// maxRepairs is how many repairs are planned at a time, since each reads the whole file.
const maxRepairs = 100

// TestFile is one file of a suite. Each change to it lands in its text at
// once, so that it is validated again.
type TestFile struct {
	Name    string
	Session *Session // nil until Open

	suite     *Suite
	last      validate.File
	checked   map[string]validate.File // by text, so that an undo starts no Python
	generated string                   // the source to start from, if there is none
	unwritten bool                     // as it was surveyed
	exists    chan struct{}            // closed once there is a file to watch
}

func openCode(subject Subject, opts Options) (*Session, error) {
	s, err := Open(subject, opts)
	if err != nil {
		return nil, err
	}
	s.Code = true
	if err := s.beginCode(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Session) beginCode() error {
	doc, err := markdown.ParseFile(s.File)
	if err != nil {
		return err
	}
	return s.Stage(review.Begin(doc, review.Inputs{Draft: filepath.Base(s.File.Name)}))
}

// Open locks the file and resumes its record. A file that is open already
// catches up with what has changed in the others.
func (f *TestFile) Open() error {
	if f.Session != nil {
		return f.Session.beginCode()
	}
	subject, err := readSubject(f.Name, true)
	if err != nil {
		return err
	}
	subject.Find = f.find
	s, err := openCode(subject, f.suite.opts)
	if err != nil {
		return err
	}
	if f.generated != "" && strings.TrimSpace(s.Doc.Text) == "" {
		if err := s.Stage(review.Replace(f.generated, generator)); err != nil {
			return errors.Join(err, s.Close())
		}
	}
	created := sync.OnceFunc(func() { close(f.exists) })
	if !subject.Absent {
		created()
	}
	s.Save = func(old, updated string) error {
		err := f.makeFolder()
		if err == nil {
			err = s.save(old, updated)
		}
		if err == nil {
			created()
		}
		return err
	}
	f.Session = s
	return nil
}

// makeFolder creates the file's missing folders, if they are inside the project.
func (f *TestFile) makeFolder() error {
	// Without a working folder no design could have been read.
	project, _ := filepath.Abs(cmp.Or(Repository(f.suite.Design.Name, false), "."))
	dir, _ := filepath.Abs(filepath.Dir(f.Name))
	inside, err := filepath.Rel(project, dir)
	if !f.IsNew() || err != nil || !filepath.IsLocal(inside) {
		return nil //nolint:nilerr // the write says so if the folder is missing
	}
	root, err := os.OpenRoot(project)
	if err == nil {
		err = errors.Join(root.MkdirAll(inside, 0o777), root.Close())
	}
	if _, missing := os.Stat(dir); missing != nil {
		return fmt.Errorf("cannot make the folder for %s: %w", f.Name, err)
	}
	return nil
}

// IsNew reports whether writing the open file would create it.
func (f *TestFile) IsNew() bool { return f.Session.absent }

// Unwritten reports whether the file has changes that are not on disk.
func (f *TestFile) Unwritten() bool {
	if f.Session == nil {
		return f.unwritten
	}
	return f.Session.Unwritten()
}

// WorkedOn reports whether a person has done anything to the open file.
func (f *TestFile) WorkedOn() bool {
	return slices.ContainsFunc(f.Session.Events(), func(e *review.Event) bool { return e.Actor.Role == review.ByPerson })
}

// Watch is Watch for a file that may not exist until it is written.
func (f *TestFile) Watch(ctx context.Context, touched func()) {
	select {
	case <-f.exists:
		Watch(ctx, f.Name, touched)
	case <-ctx.Done():
	}
}

func (f *TestFile) remember(checked validate.File) {
	f.last, f.checked[checked.Text] = checked, checked
}

func (f *TestFile) check(src string) error {
	checked, known := f.checked[src]
	if !known {
		file := f.last.File
		file.Text = src
		report, err := f.suite.check(context.Background(), file)
		if err != nil {
			return err
		}
		checked = report.Files[0]
		checked.Findings = f.suite.withoutMissing(f, checked.Findings, func(other validate.File, id string) bool {
			return answersFor(other, id) || covers(other, id)
		})
	}
	f.remember(checked)
	return nil
}

// find gives the errors of a text, with the repairs that need no judgement.
func (f *TestFile) find(doc *markdown.Doc) ([]finding.Finding, error) {
	if f.generated != "" && f.Session == nil && strings.TrimSpace(doc.Text) == "" {
		return nil, nil
	}
	if err := f.check(doc.Text); err != nil {
		return nil, err
	}
	findings, repairs := f.suite.withoutMissing(f, f.last.Findings, covers), 0
	for i := 0; i < len(findings) && repairs < maxRepairs; i++ {
		if rule := findings[i].Rule; rule == validate.MissingImport || rule == validate.MissingScenario {
			// Of a test only the body is shown, or the page would scroll to its imports.
			if edits := f.suite.Plan.Repair(doc.Text, findings[i]); rule == validate.MissingImport {
				findings[i].Fix = edits
			} else if len(edits) > 0 {
				findings[i].Fix, findings[i].Place = edits[len(edits)-1:], edits[len(edits)-1].Span
			}
			repairs++
		}
	}
	return findings, nil
}

// Checked is what validation says of the file as it stands.
func (f *TestFile) Checked() validate.File {
	if f.Session != nil && f.Session.Doc.Text != f.last.Text && f.check(f.Session.Doc.Text) != nil {
		// Python has gone since an earlier sitting made this text. The record still has its errors.
		f.last.Text, f.last.Tests, f.last.Findings = f.Session.Doc.Text, nil, nil
		for _, item := range f.Pending() {
			f.last.Findings = append(f.last.Findings, item.Finding)
		}
	}
	checked := f.last
	checked.Findings = f.suite.withoutMissing(f, checked.Findings, covers) // another file may have gained the test since
	return checked
}
