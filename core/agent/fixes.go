package agent

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Drafted is what an agent made of one finding.
type Drafted struct {
	Finding  string // "" if the edits belong to none
	Unknown  string // the id that the agent gave them, if it is none of ours
	Fix      finding.Fix
	Declined bool      // there are no edits, and Fix.Note says why
	Refused  []Refusal // edits that could not be placed
}

// Summary is the fix in a line, such as "9be2f310: 2 edits, partial. The limit is left open."
func (d Drafted) Summary() string {
	what := text.Count(d.Fix.Edits.Count(), "edit")
	if d.Declined {
		what = "declined"
	} else if d.Fix.Partial {
		what += ", partial"
	}
	about := cmp.Or(d.Finding, "no finding")
	if d.Unknown != "" {
		about = "unknown id " + d.Unknown
	}
	return strings.TrimSpace(about + ": " + what + ". " + d.Fix.Note)
}

// DraftFixes asks for a fix of each of the request's findings or, if it has none,
// for what its instruction says. A long list goes in a few calls side by side, and
// edits that cannot be placed are asked for once more.
//
// If onFix is not nil, it gets a finding's whole fix so far each time that it
// changes, which replaces the one before. It runs on other goroutines, one at a
// time and never after DraftFixes returns, and must not block. Edits that belong
// to none of the findings come last.
//
// The result is the last report on each finding, in their order. Beside an error
// it is all that had arrived. The fixes of different findings may overlap.
func (a Agent) DraftFixes(ctx context.Context, m *Meter, r Request, onFix func(Drafted)) ([]Drafted, error) {
	r.Mode = Fix
	d := &drafting{agent: a, meter: m, all: r.Findings, onFix: onFix, reported: map[string]Drafted{}}
	batches := r.batches()
	errs, unasked := make([]error, len(batches)), make([][]Drafted, len(batches))
	sideBySide(len(batches), func(i int) { unasked[i], errs[i] = d.batch(ctx, batches[i]) })
	return d.finish(slices.Concat(unasked...)), joinDistinct(errs)
}

// drafting is one run of DraftFixes.
type drafting struct {
	agent Agent
	meter *Meter
	all   []finding.Finding

	mu       sync.Mutex
	onFix    func(Drafted)
	reported map[string]Drafted
}

// miss is a fix that lacks some of its edits.
type miss struct {
	finding string
	edits   finding.Edits
	refused []Refusal
}

// batch reports the fixes that r asks for, and returns those that came unasked.
func (d *drafting) batch(ctx context.Context, r Request) ([]Drafted, error) {
	first, err := d.turn(ctx, r, nil)
	again := r
	again.Findings = nil
	for _, f := range r.Findings {
		if fix := first.fixes[f.ID]; fix != nil && fix.lacking > 0 {
			again.Findings = append(again.Findings, f)
			again.misses = append(again.misses, miss{f.ID, fix.edits, fix.refused})
		}
	}
	if fix := first.fixes[""]; len(r.Findings) == 0 && fix != nil && fix.lacking > 0 {
		again.misses = []miss{{"", fix.edits, fix.refused}}
	}
	if err != nil || len(again.misses) == 0 {
		return first.unasked(), err
	}
	second, err := d.turn(ctx, again, first)
	return slices.Concat(first.unasked(), second.unasked()), err
}

// turn makes one call. What streams in is reported at once, and then again from
// the whole reply, which has the last word on each finding that it speaks of.
func (d *drafting) turn(ctx context.Context, r Request, earlier *fixSet) (*fixSet, error) {
	live, final := newFixSet(r, d.all, d.agent.Name, earlier), newFixSet(r, d.all, d.agent.Name, earlier)
	_, err := d.agent.call(ctx, d.meter, r, d.follow(live), func(reply *Reply, answer string, failed bool) error {
		w, ok := findEdits(r, answer)
		switch {
		// A whole new text from a call that failed may lack its end, which would read as a deletion.
		case ok && (!failed || w.Edits != nil) && salvage(answer)[editsList] == nil:
			reply.Message, reply.FromMemory = w.message(), w.FromMemory
			final.readWhole(w)
			return nil
		case final.readBroken(answer):
			return d.agent.cutOff()
		}
		return d.agent.nonsense("edits", answer)
	})
	final.adopt(live)
	for _, id := range final.order {
		if final.asked[id] {
			d.report(final.drafted(id))
		}
	}
	return final, err
}

// follow gives a function that takes the pieces of a reply as they arrive, up to
// the limit of edits. After each piece it reports the fixes that the piece spoke of.
func (d *drafting) follow(set *fixSet) (write func(piece string)) {
	var spokenOf []string
	s := newStream(func(list, item string) bool {
		id := set.take(list, item)
		if set.asked[id] && !slices.Contains(spokenOf, id) {
			spokenOf = append(spokenOf, id)
		}
		return !set.finder.isSpent()
	})
	return func(piece string) {
		s.write(piece)
		for _, id := range spokenOf {
			d.report(set.drafted(id))
		}
		spokenOf = spokenOf[:0]
	}
}

func (d *drafting) report(fix Drafted) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if reflect.DeepEqual(d.reported[fix.Finding], fix) {
		return
	}
	d.reported[fix.Finding] = fix
	if d.onFix != nil {
		d.onFix(fix)
	}
}

// finish lists the fixes. One that came in the call for other findings counts if
// its own call gave none.
func (d *drafting) finish(unasked []Drafted) []Drafted {
	if fix, ok := d.reported[""]; ok {
		unasked = slices.Insert(unasked, 0, fix)
	}
	var fixes, strays []Drafted
	for _, fix := range unasked {
		_, answered := d.reported[fix.Finding]
		repeated := func(other Drafted) bool { return reflect.DeepEqual(other, fix) }
		switch {
		case fix.Finding != "" && !answered:
			d.report(fix)
		case fix.Finding == "" && !slices.ContainsFunc(strays, repeated):
			strays = append(strays, fix)
		}
	}
	for _, fix := range strays {
		d.report(fix)
	}
	for _, f := range d.all {
		if fix, ok := d.reported[f.ID]; ok {
			fixes = append(fixes, fix)
		}
	}
	return append(fixes, strays...)
}

// joinDistinct says once what several calls failed with alike.
func joinDistinct(errs []error) error {
	var distinct []error
	for _, err := range errs {
		if err != nil && !slices.ContainsFunc(distinct, func(other error) bool { return other.Error() == err.Error() }) {
			distinct = append(distinct, err)
		}
	}
	return errors.Join(distinct...)
}
