package agent

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/pin"
)

// maxEdits bounds the searches of the draft that one reply can ask for.
const maxEdits = 1000

// placer turns a reply's quotes into edits, one at a time.
type placer struct {
	draft   string
	closed  bool // to all edits
	tried   int
	edits   []text.Edit
	refused []Refusal
}

type wireEdit struct {
	Find    string `json:"find"`
	Replace any    `json:"replace"` // only a string will do: a missing one is no deletion
}

// add places one JSON value, or refuses it. Past maxEdits it refuses once for all the rest.
func (p *placer) add(value string) {
	if p.tried++; p.tried > maxEdits+1 {
		return
	}
	w := decode[wireEdit](value)
	replace, complete := w.Replace.(string)
	var err error
	switch {
	case p.closed:
		err = errors.New("advice never changes the text")
	case p.tried > maxEdits:
		err = errors.New("this edit and those after it are past the limit of 1,000 a reply")
	case !complete || w.Find == "" && p.draft != "":
		w.Find, err = cmp.Or(w.Find, value), errors.New(`an edit needs both "find" and "replace"`)
	default:
		err = p.place(w.Find, replace)
	}
	if err != nil {
		p.refused = append(p.refused, Refusal{Find: w.Find, Replace: replace, Reason: err.Error()})
	}
}

func (p *placer) place(find, replace string) (err error) {
	var span text.Span
	if find != "" {
		if span, err = pin.Quote(p.draft, find); err != nil {
			return err
		}
	}
	edit, changes := tighten(p.draft, text.Edit{Span: span, New: text.WithLineEnd(replace, text.LineEnd(p.draft))})
	switch {
	case !changes:
		return errors.New("it changes nothing")
	case strings.Contains(edit.New, "\x00"):
		return errors.New("it holds a NUL byte, which a text file cannot")
	}
	merged, err := text.Merge(p.edits, []text.Edit{edit})
	if err != nil {
		return errors.New("it overlaps an earlier edit")
	}
	p.edits = slices.Clip(merged)
	return nil
}

// tighten drops the words that were quoted only to find the place, which may
// well be locked or out of scope.
func tighten(draft string, e text.Edit) (tight text.Edit, changes bool) {
	old := e.Of(draft)
	diff := text.Diff(old, e.New)
	if len(diff) == 0 {
		return e, false
	}
	head, tail := diff[0].Start, len(old)-diff[len(diff)-1].End
	return text.Edit{Span: text.Span{Start: e.Start + head, End: e.End - tail}, New: e.New[head : len(e.New)-tail]}, true
}
