package suite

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

	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/sys/config"
	"redline/core/testgen/validate"
)

// maxRepairs is how many repairs are planned at a time, since each reads the whole file.
const maxRepairs = 100

// File is one file of a suite. Each change to it lands in its text at
// once, so that it is validated again.
type File struct {
	Name    string
	Session *session.Session // nil until Open

	suite      *Suite
	last       validate.File
	checked    map[string]validate.File // by text, so that an undo starts no Python
	generated  string                   // the source to start from, if there is none
	unwritten  bool                     // as it was surveyed
	takesLines func() bool
	exists     chan struct{} // closed once there is a file to watch
}

// Open locks the file and resumes its record. A file that is open already
// catches up with what has changed in the others.
func (f *File) Open() error {
	if f.Session != nil {
		return f.Session.Begin()
	}
	source, err := readSource(f.Name, true)
	if err != nil {
		return err
	}
	created := sync.OnceFunc(func() { close(f.exists) })
	source.Read = f.read
	source.BeforeWrite = func() error {
		defer created()
		return f.makeFolder()
	}
	s, err := session.OpenSource(source, f.suite.opts)
	if err != nil {
		return err
	}
	if d := s.Review().Documents[0]; f.generated != "" && strings.TrimSpace(d.Text) == "" {
		if err := s.Stage(review.Replace(d.Name, f.generated, generator)); err != nil {
			return errors.Join(err, s.Close())
		}
	}
	if !source.Absent {
		created()
	}
	f.Session = s
	return nil
}

// Document is the open file as it stands.
func (f *File) Document() *review.Document { return f.Session.Review().Documents[0] }

// makeFolder creates the file's missing folders, if they are inside the project.
func (f *File) makeFolder() error {
	// Without a working folder no design could have been read.
	project, _ := filepath.Abs(cmp.Or(config.Repository(filepath.Dir(f.suite.Design.Name)), "."))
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
func (f *File) IsNew() bool { return f.Session.Files.IsNew() }

// Unwritten reports whether the file has changes that are not on disk.
func (f *File) Unwritten() bool {
	if f.Session == nil {
		return f.unwritten
	}
	return f.Session.Review().Unwritten()
}

// WorkedOn reports whether a person has done anything to the open file.
func (f *File) WorkedOn() bool {
	return slices.ContainsFunc(f.Session.Review().Events(), func(e *review.Event) bool { return e.Actor.Role == review.ByPerson })
}

// Watch is session.Watch for a file that may not exist until it is written.
func (f *File) Watch(ctx context.Context, touched func()) {
	select {
	case <-f.exists:
		session.Watch(ctx, touched, f.Name)
	case <-ctx.Done():
	}
}

func (f *File) remember(checked validate.File) {
	f.last, f.checked[checked.Text] = checked, checked
}

func (f *File) check(src string) error {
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

// read gives the errors of a text, with the repairs that need no judgement.
func (f *File) read(d *review.Document) (review.Reading, error) {
	if f.generated != "" && f.Session == nil && strings.TrimSpace(d.Text) == "" {
		return review.Reading{}, nil
	}
	if err := f.check(d.Text); err != nil {
		return review.Reading{}, err
	}
	findings, repairs := f.suite.withoutMissing(f, f.last.Findings, covers), 0
	for i := range findings {
		found := &findings[i]
		found.Place.File = d.Name
		if repairs == maxRepairs || found.Rule != validate.MissingImport && found.Rule != validate.MissingScenario && found.Rule != validate.Stale {
			continue
		}
		repairs++
		found.Fix = f.suite.Plan.Repair(f.last, *found)
		edits := found.Fix.Edits[f.last.Name]
		// Of a test only the body is shown, or the page would scroll to its imports.
		if found.Rule == validate.MissingScenario && len(edits) > 0 {
			edits = edits[len(edits)-1:]
			found.Place.Span = edits[0].Span
		}
		found.Fix.Edits = finding.EditsIn(d.Name, edits...)
	}
	return review.Reading{Findings: findings}, nil
}

// Checked is what validation says of the file as it stands.
func (f *File) Checked() validate.File {
	if f.Session != nil && f.Document().Text != f.last.Text && f.check(f.Document().Text) != nil {
		// Python has gone since an earlier sitting made this text. The record still has its errors.
		f.last.Text, f.last.Tests, f.last.Findings = f.Document().Text, nil, nil
		for _, item := range f.Pending() {
			f.last.Findings = append(f.last.Findings, item.Finding)
		}
	}
	checked := f.last
	checked.Findings = f.suite.withoutMissing(f, checked.Findings, covers) // another file may have gained the test since
	return checked
}
