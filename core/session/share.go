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

	"redline/core/review"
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
	p, err := parcelOf(s.Files.root, s.Files.First().Name, r.Events(), s)
	if err != nil {
		return "", err
	}
	renamed := map[string]string{}
	for _, name := range project.outsiders(s.Files.root, p.Events) {
		renamed[name] = path.Base(name)
	}
	for n, e := range p.Events {
		if e.Turn != nil { // an agent's complaints may name any path
			p.Events[n] = new(*e)
			p.Events[n].Turn = new(*e.Turn)
			p.Events[n].Turn.Failure = project.withoutPaths(e.Turn.Failure)
		}
	}
	return p.Pack(renamed)
}

// parcelOf makes a parcel to lie beside a draft, of events whose names start from root.
func parcelOf(root, draftPath string, events []*review.Event, texts Texts) (parcel.Parcel, error) {
	draftPath = store.RealPath(draftPath)
	name, _ := filepath.Rel(root, draftPath) // both are absolute
	p := parcel.Parcel{Draft: filepath.ToSlash(name), Events: slices.Clone(events), Texts: map[string]string{}}
	if back, _ := filepath.Rel(filepath.Dir(draftPath), root); back != "." {
		p.Root = filepath.ToSlash(back)
	}
	for _, e := range events {
		for _, hash := range e.SharedTexts() {
			if _, have := p.Texts[hash]; have {
				continue
			}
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

// holds reports whether a name leads to one of the project's files. Those of git itself are none.
func (p project) holds(root, name string) bool {
	target := store.RealPath(filepath.Join(root, filepath.FromSlash(name)))
	if path.IsAbs(name) || filepath.IsAbs(name) || !store.IsInside(string(p), target) {
		return false
	}
	parts := strings.Split(filepath.ToSlash(strings.TrimPrefix(target, string(p))), "/")
	return !slices.ContainsFunc(parts, func(part string) bool { return strings.EqualFold(part, ".git") })
}

// outsiders lists the names in some events that the project does not hold.
func (p project) outsiders(root string, events []*review.Event) []string {
	var names []string
	for _, e := range events {
		names = append(names, namesIn(e)...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return p.holds(root, name) })
}

func (p project) withoutPaths(message string) string {
	message = strings.ReplaceAll(message, string(p), ".")
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		message = strings.ReplaceAll(message, home, "~")
	}
	return message
}
