package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// fixSet sorts the items of one reply into a fix for each finding.
type fixSet struct {
	request Request
	all     []finding.Finding // also those of the other calls
	by      string
	finder  *finder

	asked map[string]bool      // the ids of the request, or "" if it has only an instruction
	known map[string]bool      // the ids of all
	fixes map[string]*fixSoFar // by the id that the reply gives; "" for none
	order []string             // of the ids that the reply speaks of
}

type fixSoFar struct {
	placer
	declined, partial bool
	reason            string
	brokenOff         bool
	// On asking once more, wanted is how many edits the fix needs in all, and
	// missed is those that were refused the first time.
	wanted int
	missed []Refusal
}

// wireRemark is an item of "declined" or "partial".
type wireRemark struct {
	Finding any    `json:"finding"`
	Reason  string `json:"reason"`
}

// newFixSet builds on the fixes of an earlier reply, if there is one.
func newFixSet(r Request, all []finding.Finding, by string, earlier *fixSet) *fixSet {
	s := &fixSet{
		request: r, all: all, by: by, finder: newFinder(r.Files),
		asked: map[string]bool{"": len(all) == 0}, known: map[string]bool{}, fixes: map[string]*fixSoFar{},
	}
	for _, f := range r.Findings {
		s.asked[f.ID] = true
	}
	for _, f := range all {
		s.known[f.ID] = true
	}
	for _, m := range r.misses {
		old := earlier.fixes[m.finding]
		s.fixes[m.finding] = &fixSoFar{
			placer: placer{edits: old.edits}, partial: old.partial, reason: old.reason,
			wanted: old.edits.Count() + old.lacking, missed: old.refused,
		}
		s.order = append(s.order, m.finding)
	}
	return s
}

func (s *fixSet) fix(id string) *fixSoFar {
	if s.fixes[id] == nil {
		s.fixes[id] = &fixSoFar{}
		s.order = append(s.order, id)
	}
	return s.fixes[id]
}

// sole gives the id that everything belongs to, if the request has just one thing to fix.
func (s *fixSet) sole() (id string, ok bool) {
	if len(s.request.Findings) == 1 {
		return s.request.Findings[0].ID, true
	}
	return "", len(s.request.Findings) == 0
}

func idOf(value any) string {
	if value == nil {
		return ""
	}
	return strings.TrimSpace(fmt.Sprint(value))
}

// take adds an item of one of the reply's lists, and gives the id that it went to.
func (s *fixSet) take(list, item string) (id string) {
	if list == editsList {
		return s.takeEdit(s.finder.find(item))
	}
	remark := decode[wireRemark](item)
	sole, _ := s.sole()
	id = cmp.Or(idOf(remark.Finding), decode[string](item), sole)
	fix := s.fix(id)
	fix.declined = fix.declined || list == declinedList
	fix.partial = true
	fix.reason = cmp.Or(strings.TrimSpace(remark.Reason), fix.reason)
	return id
}

func (s *fixSet) takeEdit(found foundEdit) (id string) {
	id = idOf(found.Finding)
	if id == "" || len(s.all) == 0 {
		id = s.owner(found)
	}
	s.fix(id).add(found)
	return id
}

// owner is the finding of an edit that names none: the only one asked about, or
// else the only one whose place the edit touches, or else the only one that its quote does.
func (s *fixSet) owner(found foundEdit) string {
	if id, ok := s.sole(); ok || found.err != nil {
		return id
	}
	for _, span := range []text.Span{found.edit.Span, found.quoted.Span} {
		touches := func(place finding.Location) bool {
			meets := place.Overlaps(span) || place.Contains(span)
			return meets && place.File == found.quoted.File && !place.Span.IsZero()
		}
		var ids []string
		for _, f := range s.all {
			if touches(f.Place) || slices.ContainsFunc(f.Also, touches) {
				ids = append(ids, f.ID)
			}
		}
		if len(ids) == 1 {
			return ids[0]
		}
	}
	return ""
}

// readWhole takes in a complete reply.
func (s *fixSet) readWhole(w wireReply) {
	for _, item := range w.Declined {
		s.take(declinedList, string(item))
	}
	for _, item := range w.Partial {
		s.take(partialList, string(item))
	}
	for _, item := range w.Edits {
		s.take(editsList, string(item))
	}
	for _, edit := range w.rewritten(s.request) {
		s.takeEdit(foundEdit{quoted: finding.Location{File: s.request.target().Name, Span: edit.Span}, edit: edit})
	}
	// With one thing to fix, the message is about that, and giving no edits declines it.
	if id, ok := s.sole(); ok && (len(s.order) == 0 || s.fixes[id] != nil) {
		fix := s.fix(id)
		fix.reason = cmp.Or(fix.reason, w.message())
		fix.declined = fix.declined || len(w.Edits) == 0 && fix.edits.Count() == 0
	}
}

// readBroken takes in the items of a reply that is not complete, and reports whether there were any.
func (s *fixSet) readBroken(answer string) (found bool) {
	var last *fixSoFar
	scanner := replyScanner{found: func(list, item string) bool {
		found = true
		id := s.take(list, item)
		if list == editsList {
			last = s.fixes[id]
		}
		return true
	}}
	scanner.write(answer)
	if last == nil || scanner.list != editsList {
		return found
	}
	// The fix that was being written may lack edits, unless another had been begun.
	next := idOf(salvage(string(scanner.item))["finding"])
	last.brokenOff = next == "" || s.fixes[next] == last
	return found
}

// adopt takes over the fixes that streamed in but that the whole reply does not
// speak of, as when an agent prints an object for each finding.
func (s *fixSet) adopt(live *fixSet) {
	for _, id := range live.order {
		if s.fixes[id] == nil {
			fix := s.fix(id)
			*fix = *live.fixes[id]
			fix.brokenOff = live.finder.isSpent() // the stream was not read past the limit
		}
	}
}

// unasked is the fixes for anything but what the request asked for.
func (s *fixSet) unasked() (fixes []Drafted) {
	for _, id := range s.order {
		if !s.asked[id] {
			fixes = append(fixes, s.drafted(id))
		}
	}
	return fixes
}

func (s *fixSet) drafted(id string) Drafted {
	fix := s.fixes[id]
	d := Drafted{Declined: fix.declined && fix.edits.Count() == 0, Refused: slices.Clip(fix.refused)}
	if s.known[id] {
		d.Finding = id
	} else {
		d.Unknown = id
	}
	lacking := max(fix.lacking, fix.wanted-fix.edits.Count())
	if lacking > 0 && len(d.Refused) == 0 {
		d.Refused = fix.missed
	}
	notes := []string{fix.reason}
	if lacking > 0 && !d.Declined {
		notes = append(notes, text.Count(lacking, "edit")+" could not be placed.")
	}
	if fix.brokenOff {
		notes = append(notes, "The reply broke off here, so edits may be missing.")
	}
	d.Fix = finding.Fix{
		Edits: fix.edits, By: s.by, Note: strings.TrimSpace(strings.Join(notes, " ")),
		Partial: !d.Declined && (fix.partial || lacking > 0 || fix.brokenOff),
	}
	return d
}
