package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/session/parcel"
	"redline/core/session/store"
)

// arrival is another copy of the review, checked, on its way into this one.
type arrival struct {
	parcel.Parcel
	from   string // in words, for the person
	beside string // the real path of the file that it was made for
	root   string // where its names start from, on this machine
	apart  bool   // it is another file's own review, and so never the start of this one
}

// arrivalAt places a parcel by the file that it was made for.
func arrivalAt(p parcel.Parcel, from, draftPath string) arrival {
	draftPath = store.RealPath(draftPath)
	return arrival{Parcel: p, from: from, beside: draftPath, root: filepath.Join(filepath.Dir(draftPath), filepath.FromSlash(p.Root))}
}

// besideFiles reads the exported reviews that lie beside the files.
func besideFiles(s *Session) (found []arrival, err error) {
	for _, file := range s.Files.list {
		name := file.onDisk.Name
		for _, at := range []string{name + parcel.Suffix, strings.TrimSuffix(name, filepath.Ext(name)) + parcel.Suffix} {
			if s.Piped || !text.IsFile(at) {
				continue
			}
			a, err := readArrival(s, at, name)
			if err != nil {
				return nil, cannotContinue(at, err)
			}
			found = append(found, a)
		}
	}
	return found, nil
}

func readArrival(s *Session, at, draftPath string) (arrival, error) {
	file, err := text.ReadFile(at)
	if err != nil {
		return arrival{}, err
	}
	p, err := parcel.Unpack(file.Text)
	if err != nil {
		return arrival{}, err
	}
	a := arrivalAt(p, filepath.Base(at), draftPath)
	project := projectOf(s.Files)
	if !project.holds(a.root, ".") {
		return a, errors.New("its names start from a folder outside the project")
	}
	if outside := project.outsiders(a.root, p.Events); len(outside) > 0 {
		return a, fmt.Errorf("it names %q, which is outside the project", outside[0])
	}
	return a, nil
}

func cannotContinue(from string, err error) error {
	return fmt.Errorf("cannot continue from %s: %w; export it again, or move it away", from, err)
}

// goesFurther reports whether a copy begins with all of our events, under the same names, and has more.
func (a arrival) goesFurther(s *Session) bool {
	ours := s.runner.Recorded()
	return !a.apart && (len(ours) == 0 || a.root == s.Files.root) && review.InCommon(ours, a.Events) == len(ours) && len(a.Events) > len(ours)
}

// adopt takes a copy's events as they are, if it only goes further than the record. It gives those that are new.
func (a arrival) adopt(s *Session) (added []*review.Event, err error) {
	if !a.goesFurther(s) {
		return nil, nil
	}
	ours, known := s.runner.Recorded(), s.Review()
	added = a.Events[len(ours):]
	further, err := review.Admit(slices.Concat(ours, added), len(ours), a.Texts, known.Policy)
	if err != nil {
		return nil, err
	}
	files := *s.Files
	files.list = slices.Clone(files.list)
	files.moveRoot(a.root)
	besideName := files.nameOf(a.beside)
	isRenamed := further.Document(a.Draft) != nil && further.Document(besideName) == nil
	if first := files.list[0].Name; further.Document(first) == nil && (!isRenamed || besideName != first) {
		return nil, nil // it is the review of some of the other files, and is merged
	}
	if len(further.Documents) > input.MaxFiles {
		return nil, input.ErrTooManyFiles
	}
	for _, name := range further.Names() {
		isOurs := files.index(name) >= 0 || known.Document(name) != nil || isRenamed && name == a.Draft
		if !isOurs && !markdown.IsFileName(store.RealPath(files.pathOf(name))) {
			return nil, fmt.Errorf("it covers %q, which is not Markdown", name)
		}
	}
	if len(ours) == 0 {
		*s.Files, s.record.root = files, a.root
	}
	s.runner.Adopt(further, a.Texts)
	if isRenamed {
		err = s.Stage(review.Rename(a.Draft, besideName))
	}
	return added, err
}

// merge takes in what a copy has come to, once both have moved on. It gives the events that this adds.
func (a arrival) merge(s *Session) (added []*review.Event, err error) {
	before := s.Review()
	if review.InCommon(before.Events(), a.Events) == len(a.Events) || before.Decided != nil || before.HasMerged(a.Digest) {
		return nil, nil
	}
	theirs, err := review.Admit(a.Events, 0, a.Texts, before.Policy)
	if err != nil {
		return nil, err
	}
	for _, name := range theirs.Names() {
		path := filepath.Join(a.root, name)
		if name == a.Draft {
			path = a.beside
		}
		if ours := s.Files.nameOf(path); ours != name {
			theirs = review.Renamed(theirs, name, ours)
		}
	}
	err = s.Stage(review.Merge(theirs, a.from, a.Digest))
	return s.Review().Events()[len(before.Events()):], err
}

// beginWith opens the round, having taken in some other copies of the review.
func (s *Session) beginWith(arrivals []arrival, begin func() error) error {
	before := s.Review()
	var added []*review.Event
	for n := 0; n < len(arrivals) && len(added) == 0; n++ {
		var err error
		if added, err = arrivals[n].adopt(s); err != nil {
			return cannotContinue(arrivals[n].from, err)
		}
		s.Notices = append(s.Notices, continued(arrivals[n].from, added)...)
	}
	if err := s.gatherFiles(); err != nil {
		return err
	}
	if err := begin(); err != nil {
		return err
	}
	if len(added) > 0 && s.Review().Decided == nil {
		if err := s.Stage(review.Contrast(before)); err != nil {
			return err
		}
	}
	for _, a := range arrivals {
		merged, err := a.merge(s)
		if err != nil {
			return cannotContinue(a.from, err)
		}
		s.Notices = append(s.Notices, continued(a.from, merged)...)
	}
	s.Notices = append(aftermath(s.Review()), s.Notices...)
	return nil
}

// continued says whose work some events bring; nothing if they bring none.
func continued(from string, events []*review.Event) []string {
	var names []string
	for _, e := range events {
		if e.Actor.Role == review.ByPerson && !slices.Contains(names, e.Speaker()) {
			names = append(names, e.Speaker())
		}
	}
	switch {
	case len(events) == 0:
		return nil
	case names == nil:
		return []string{"Continued from " + from + "."}
	}
	return []string{fmt.Sprintf("Continued from %s, with the decisions of %s.", from, strings.Join(names, " and "))}
}

func aftermath(r *review.Review) (notices []string) {
	if disputed := len(r.Findings.Where((*review.Item).IsDisputed)); disputed > 0 {
		notices = append(notices, fmt.Sprintf("You disagree on %s, now undecided again.", text.Count(disputed, "finding")))
	}
	if e := r.ApprovedElsewhere; e != nil && r.Decided == nil {
		notices = append(notices, e.Speaker()+" approved it in another copy, which is no approval of this one.")
	}
	return notices
}
