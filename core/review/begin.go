package review

import (
	"crypto/rand"
	"reflect"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Begin opens a round of review on the text on disk, or goes on with the one
// that is open. After a sending back, the next round shows what has changed.
func Begin(disk *markdown.Doc, inputs Inputs, verdictTexts ...string) Action {
	return func(d *Desk) error {
		for _, src := range verdictTexts {
			d.hold(src)
		}
		newVerdict := !slices.EqualFunc(inputs.Verdicts, d.Inputs.Verdicts, func(a, b Input) bool { return a.Hash == b.Hash })
		hash, id := d.hold(disk.Text), "rev_"+strings.ToLower(rand.Text()[:12])
		var last Outcome
		if d.Decided != nil {
			last = d.Decided.Decision.Outcome
		}
		switch {
		case d.ID != "" && d.Decided == nil:
		// Another verdict does not wipe out what a text was rejected for.
		case hash == d.Saved && (!newVerdict || last == Reject):
			d.emit(Event{Kind: Reopened, Review: id})
		case last == SendBack:
			d.emit(Event{Kind: Opened, Review: id, Inputs: &inputs})
		default:
			d.startOver(Event{Kind: Opened, Review: id, Inputs: &inputs, Version: hash}, disk)
		}
		if !reflect.DeepEqual(inputs, d.Inputs) {
			d.emit(Event{Kind: InputsChanged, Inputs: &inputs})
		}
		if hash != d.Saved {
			if err := d.takeIn(disk.Text); err != nil {
				return err
			}
		}
		return d.reconcile(newVerdict)
	}
}

// startOver opens a review that takes nothing from the last but its untrusted marks.
func (d *Desk) startOver(e Event, doc *markdown.Doc) {
	if len(d.Untrusted) > 0 {
		e.Edits = text.Diff(d.Doc.Text, doc.Text)
	}
	e.Tainted, e.Marks = d.traceUntrusted(doc)
	d.emit(e)
	d.load(e.Version, doc)
}
