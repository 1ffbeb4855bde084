package agent

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/pin"
)

// maxEdits bounds the searches of the files that one reply can ask for.
const maxEdits = 1000

var (
	errIncomplete = errors.New(`an edit needs both "find" and "replace"`)
	errNoChange   = errors.New("it changes nothing")
	errTooMany    = errors.New("it is past the limit of 1,000 edits a reply")
)

// Refusal is an edit that could not be placed.
type Refusal struct {
	File    string `json:"file,omitempty"`
	Find    string `json:"find"`
	Replace string `json:"replace"`
	Reason  string `json:"reason"`
}

type wireEdit struct {
	Finding any    `json:"finding,omitempty"`
	File    string `json:"file,omitempty"`
	Find    string `json:"find"`
	Replace any    `json:"replace"` // only a string will do: a missing one is no deletion
}

func (w wireEdit) refusal(reason string) Refusal {
	replace, _ := w.Replace.(string)
	return Refusal{File: w.File, Find: w.Find, Replace: replace, Reason: reason}
}

// foundEdit is an edit of a reply with its place, or with the reason that it has none.
type foundEdit struct {
	wireEdit
	quoted finding.Location
	edit   text.Edit // of the quoted file, without the words that stay
	err    error
}

// finder looks for the quotes of one reply in the files.
type finder struct {
	files []text.File
	tried int
}

func newFinder(files []text.File) *finder { return &finder{files: files} }

// isSpent reports whether the reply has gone past its limit.
func (f *finder) isSpent() bool { return f.tried > maxEdits }

// find places one JSON value.
func (f *finder) find(item string) foundEdit {
	found := foundEdit{wireEdit: decode[wireEdit](item)}
	replace, complete := found.Replace.(string)
	f.tried++
	switch {
	case f.isSpent():
		found.err = errTooMany
	case strings.Contains(replace, "\x00"):
		found.err = errors.New("it holds a NUL byte, which a text file cannot")
	case complete:
		found.quoted, found.err = f.locate(found.File, found.Find)
	default:
		found.Find, found.err = cmp.Or(found.Find, item), errIncomplete
	}
	if found.err != nil {
		return found
	}
	src := textOf(f.files, found.quoted.File)
	edit, changes := tighten(src, text.Edit{Span: found.quoted.Span, New: text.WithLineEnd(replace, text.LineEnd(src))})
	found.edit = edit
	if !changes {
		found.err = errNoChange
	}
	return found
}

// locate finds the one place of a quote: in the named file, or else in any.
func (f *finder) locate(name, quote string) (finding.Location, error) {
	files := filesNamed(f.files, name)
	switch {
	case len(files) == 0:
		return finding.Location{}, fmt.Errorf("%s is not one of the files to edit", name)
	case quote == "" && len(files) == 1 && files[0].Text == "":
		return finding.Location{File: files[0].Name}, nil
	case quote == "":
		return finding.Location{}, errIncomplete
	}
	// An exact match in one file outranks one in another that differs in spacing or markup.
	exact := slices.DeleteFunc(slices.Clone(files), func(file text.File) bool {
		return len(files) > 1 && !strings.Contains(file.Text, text.WithLineEnd(quote, text.LineEnd(file.Text)))
	})
	if len(exact) > 0 {
		files = exact
	}
	return onlyPlace(files, quote)
}

func onlyPlace(files []text.File, quote string) (finding.Location, error) {
	var places []finding.Location
	for _, file := range files {
		span, err := pin.Quote(file.Text, quote)
		if err == nil {
			places = append(places, finding.Location{File: file.Name, Span: span})
		} else if !errors.Is(err, pin.ErrMissing) {
			return finding.Location{}, err
		}
	}
	switch len(places) {
	case 0:
		return finding.Location{}, pin.ErrMissing
	case 1:
		return places[0], nil
	}
	return finding.Location{}, errors.New(`the quoted text is in more than one file, and the edit names no "file"`)
}

// filesNamed is the files that a name can mean. A model may add or drop folders.
func filesNamed(files []text.File, name string) []text.File {
	if name == "" {
		return files
	}
	if at := slices.IndexFunc(files, func(file text.File) bool { return file.Name == name }); at >= 0 {
		return files[at : at+1]
	}
	return slices.DeleteFunc(slices.Clone(files), func(file text.File) bool { return filepath.Base(file.Name) != filepath.Base(name) })
}

// tighten drops the words that were quoted only to find the place, which may
// well be locked or out of scope.
func tighten(src string, e text.Edit) (tight text.Edit, changes bool) {
	old := e.Of(src)
	diff := text.Diff(old, e.New)
	if len(diff) == 0 {
		return e, false
	}
	head, tail := diff[0].Start, len(old)-diff[len(diff)-1].End
	return text.Edit{Span: text.Span{Start: e.Start + head, End: e.End - tail}, New: e.New[head : len(e.New)-tail]}, true
}

// placer gathers edits that must land together. It never changes a list or a map
// that it has given out, so a copy of it is a snapshot.
type placer struct {
	edits   finding.Edits
	refused []Refusal
	lacking int  // how many of the refused would have changed something
	full    bool // one refusal stands for all the edits past the limit
}

func (p *placer) add(found foundEdit) {
	err := found.err
	if err == nil {
		err = p.merge(found.quoted.File, found.edit)
	}
	if err == nil || p.full {
		return
	}
	p.full = errors.Is(err, errTooMany)
	p.refused = append(p.refused, found.refusal(err.Error()))
	if !errors.Is(err, errNoChange) {
		p.lacking++
	}
}

func (p *placer) merge(file string, edit text.Edit) error {
	if slices.Contains(p.edits[file], edit) {
		return nil
	}
	merged, err := text.Merge(p.edits[file], []text.Edit{edit})
	if err != nil {
		return errors.New("it overlaps an earlier edit")
	}
	edits := finding.Edits{}
	maps.Copy(edits, p.edits)
	edits[file] = slices.Clip(merged)
	p.edits = edits
	return nil
}
