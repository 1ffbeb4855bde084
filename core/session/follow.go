package session

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/input"
)

// follow brings a review's other files along, and follows any that has a new name.
func follow(s *Session) error {
	r, log, first := s.Review(), s.record.log, s.Files.list[0]
	if len(r.Documents) == 0 {
		return nil
	}
	if log.MovedFrom != "" {
		s.Notices = append(s.Notices, fmt.Sprintf("The review has followed the file from %s.", FromHere(log.MovedFrom)))
	}
	if r.Document(first.Name) == nil {
		oldName, _ := filepath.Rel(log.Place.Root, log.MovedFrom) // a record of format 1 has only one name to offer
		old := cmp.Or(r.Document(filepath.ToSlash(oldName)), r.Documents[0])
		if err := s.Stage(review.Rename(old.Name, first.Name)); err != nil {
			return err
		}
	}
	r = s.Review()
	if r.IsApproved() && s.Files.changedSince(r) {
		return nil // a new review, of just the files that are named
	}
	var along []string
	for _, d := range r.Documents {
		if s.Files.index(d.Name) >= 0 {
			continue
		}
		name, err := bringAlong(s, d)
		if err != nil {
			return err
		}
		if name != "" {
			along = append(along, name)
		}
	}
	if len(along) > 0 {
		s.Notices = append(s.Notices, "The review also covers "+strings.Join(along, ", ")+".")
	}
	return nil
}

// bringAlong reads a file of the review that was not named, and gives its name; "" if it is gone.
func bringAlong(s *Session, d *review.Document) (string, error) {
	path := s.Files.pathOf(d.Name)
	if !text.IsFile(path) {
		path = renamedTo(s, d)
	}
	if path == "" {
		s.Notices = append(s.Notices, d.Name+" is gone, and has left the review. Its findings stay.")
		return "", nil
	}
	in, err := input.Load(nil, []string{path})
	if err != nil {
		return "", err
	}
	s.Files.take(in)
	name := s.Files.nameOf(path)
	if name == d.Name {
		return name, nil
	}
	s.Notices = append(s.Notices, fmt.Sprintf("%s is now %s.", d.Name, name))
	return name, s.Stage(review.Rename(d.Name, name))
}

// renamedTo finds the text of a file that is gone: among the files that were named, or in its old folder.
func renamedTo(s *Session, d *review.Document) string {
	var paths []string
	for _, file := range s.Files.list {
		paths = append(paths, file.onDisk.Name)
	}
	dir := filepath.Dir(s.Files.pathOf(d.Name))
	entries, _ := os.ReadDir(dir) // the folder may be gone too
	for _, e := range entries {
		if filepath.Ext(e.Name()) == filepath.Ext(d.Name) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	for _, path := range paths {
		if s.Review().Document(s.Files.nameOf(path)) != nil || !text.IsFile(path) {
			continue
		}
		if file, err := text.ReadFile(path); err == nil && file.Text == d.SavedText() {
			return path
		}
	}
	return ""
}
