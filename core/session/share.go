package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/folder"
	"redline/core/session/parcel"
	"redline/core/session/store"
	"redline/core/sys/config"
)

// Pack gives the whole review as a file that can be committed beside the draft.
func Pack(s *Session) (string, error) {
	if s.Piped {
		return "", errors.New("a review of standard input has no file to lie beside; give the draft's path")
	}
	project, r := projectOf(s.Files), s.Review()
	for _, d := range r.Documents {
		if !project.holds(s.Files.root, d.Name) {
			return "", fmt.Errorf("%s lies outside the project, so the review cannot go with it; leave that file out", s.Files.pathOf(d.Name))
		}
	}
	p, err := parcelOf(s.Files.list[0].Name, r.Events(), s)
	renamed := map[string]string{}
	for n, e := range p.Events {
		for _, name := range namesIn(e) {
			if !project.holds(s.Files.root, name) {
				renamed[name] = path.Base(name)
			}
		}
		if e.Turn != nil { // an agent's complaints may name any path
			p.Events[n] = new(*e)
			p.Events[n].Turn = new(*e.Turn)
			p.Events[n].Turn.Failure = project.withoutPaths(e.Turn.Failure)
		}
	}
	if err != nil {
		return "", err
	}
	return p.Pack(renamed)
}

func parcelOf(draft string, events []*review.Event, texts Texts) (parcel.Parcel, error) {
	p := parcel.Parcel{Draft: draft, Events: slices.Clone(events), Texts: map[string]string{}}
	for _, e := range events {
		for _, hash := range e.SharedTexts() {
			src, err := texts.Text(hash)
			if err != nil {
				return p, err
			}
			p.Texts[hash] = src
		}
	}
	return p, nil
}

// namesIn lists the paths that an event names.
func namesIn(e *review.Event) []string {
	var inputs []review.Input
	if e.Inputs != nil {
		inputs = e.Inputs.Verdicts
	}
	if e.Directive != nil {
		inputs = slices.Concat(inputs, e.Directive.Attachments)
	}
	if e.Turn != nil {
		inputs = slices.Concat(inputs, e.Turn.Context)
	}
	names := []string{e.File, e.Name}
	for _, input := range inputs {
		names = append(names, input.Name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// project is the real folder that a shared review may not reach out of.
type project string

func projectOf(f *Files) project {
	dir := filepath.Dir(store.RealPath(f.First().Name))
	return project(store.RealPath(cmp.Or(config.Repository(dir), dir)))
}

func (p project) holds(root, name string) bool {
	inside, err := filepath.Rel(string(p), store.RealPath(filepath.Join(root, filepath.FromSlash(name))))
	return err == nil && !path.IsAbs(name) && !filepath.IsAbs(name) && filepath.IsLocal(inside) &&
		!slices.Contains(strings.Split(filepath.ToSlash(inside), "/"), ".git")
}

func (p project) withoutPaths(message string) string {
	message = strings.ReplaceAll(message, string(p), ".")
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		message = strings.ReplaceAll(message, home, "~")
	}
	return message
}

// arrival is another copy of the review, checked, on its way into this one.
type arrival struct {
	parcel.Parcel
	from  string // in words, for the person
	root  string // where its names start from, on this machine
	apart bool   // it is another file's own review, and so never the start of this one
}

// arrivalAt places a parcel by the file that it was made for.
func arrivalAt(p parcel.Parcel, from, draftPath string) arrival {
	back, _ := filepath.Rel(path.Dir(p.Draft), ".") // if that fails, the names are judged from the draft's folder
	return arrival{Parcel: p, from: from, root: filepath.Join(filepath.Dir(store.RealPath(draftPath)), back)}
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
				return nil, fmt.Errorf("cannot continue from %s: %w; export it again, or move it away", at, err)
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
	a, project := arrivalAt(p, filepath.Base(at), draftPath), projectOf(s.Files)
	for _, e := range p.Events {
		for _, name := range namesIn(e) {
			if !project.holds(a.root, name) {
				return a, fmt.Errorf("it names %q, which is outside the project", name)
			}
		}
	}
	theirs, err := review.Admit(p.Events, 0, p.Texts, review.Policy{})
	if err != nil {
		return a, err
	}
	for _, name := range theirs.Names() {
		if name != p.Draft && !folder.IsMarkdown(store.RealPath(filepath.Join(a.root, name))) {
			return a, fmt.Errorf("it covers %q, which is not Markdown", name)
		}
	}
	return a, nil
}

// adopt takes a copy's events as they are, if it only goes further than the record. It gives those that are new.
func (a arrival) adopt(s *Session) (added []*review.Event, err error) {
	ours := s.runner.Recorded()
	if a.apart || review.InCommon(ours, a.Events) < len(ours) || len(a.Events) == len(ours) {
		return nil, nil
	}
	added = a.Events[len(ours):]
	further, err := review.Admit(slices.Concat(ours, added), len(ours), a.Texts, s.Review().Policy)
	if err != nil {
		return nil, fmt.Errorf("cannot continue from %s: %w", a.from, err)
	}
	if len(ours) == 0 {
		s.Files.moveRoot(a.root)
		s.record.root = a.root
	}
	s.runner.Adopt(further, a.Texts)
	return added, nil
}

// merge takes in what a copy has come to, once both have moved on. It gives the events that this adds.
func (a arrival) merge(s *Session) (added []*review.Event, err error) {
	before := s.Review()
	if review.InCommon(before.Events(), a.Events) == len(a.Events) || before.Decided != nil {
		return nil, nil
	}
	theirs, err := review.Admit(a.Events, 0, a.Texts, before.Policy)
	if err != nil {
		return nil, err
	}
	for _, name := range theirs.Names() {
		if ours := s.Files.nameOf(filepath.Join(a.root, name)); ours != name {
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
			return err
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
			return err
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
	if names == nil {
		return nil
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
