package findings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/tui/page"
	"redline/tui/ui/draw"
	"redline/tui/ui/keys"
)

func heading(r *review.Review, item *review.Item) string {
	if item.IsUnplaced() {
		return item.Heading() + ", no question"
	}
	return item.Heading() + ", " + r.Where(item.Place)
}

func standing(item *review.Item) string {
	if item.HasOffer() {
		return "fix drafted"
	}
	if by := item.Decided; by != nil && by.Shared && item.Disposition != review.Undecided {
		return strings.TrimSpace(strings.Replace(item.Standing(), " in your words", "", 1) + " by " + by.Speaker())
	}
	return item.Standing()
}

// label is what sort of finding one is, where, and how it stands.
func label(r *review.Review, item *review.Item) string {
	return strings.TrimSuffix(heading(r, item)+" · "+standing(item), " · ")
}

// summary is a finding's gist, for one row.
func summary(item *review.Item) string {
	gist := cmp.Or(item.Title, item.Body)
	if item.IsChange() || item.IsComment() {
		gist = item.Body
	}
	return unmarked(text.Head(gist, 200))
}

var unmarked = strings.NewReplacer("**", "", "`", "", "~~", "").Replace

const hardBreak = "  \n"

// body is a finding's text, as Markdown.
func body(item *review.Item) string {
	words := item.Body
	if item.Wording != "" && item.Taken == nil && (item.Kind == finding.Suggestion || item.IsOpenQuestion() || item.Kind == finding.Resolution) {
		words = item.Wording
	}
	switch {
	case item.IsChange(), item.IsComment():
		return words
	case item.Title == "" || words == "":
		return item.Title + words
	case strings.ContainsAny(item.Title, "*\n") || item.Kind == finding.Resolution:
		return item.Title + hardBreak + words
	}
	return "**" + strings.TrimSpace(item.Title) + "**" + hardBreak + words
}

// card draws one finding at a width.
type card struct {
	kit    draw.Kit
	review *review.Review
	item   *review.Item
	width  int
}

func (c card) words(source string) []string {
	asked, answer, both := strings.Cut(source, hardBreak)
	if both && c.item.Kind == finding.Resolution {
		return slices.Concat(draw.Wrap(c.kit.Dim.Render, unmarked(asked), c.width), page.Render(c.kit.Theme, answer, c.width))
	}
	return page.Render(c.kit.Theme, source, c.width)
}

// below is all else that there is to know about the finding, the most pressing first.
func (c card) below(cautions sentences, whole bool) (rows []string) {
	add := func(style func(...string) string, all []string) {
		for _, words := range all {
			rows = append(rows, draw.Wrap(style, text.Head(words, 4<<10), c.width)...)
		}
	}
	add(c.kit.Warn.Render, cautions)
	add(c.kit.Accent.Render, c.offer())
	most := 3
	if whole {
		most = 200
	}
	rows = append(rows, c.drift(most)...)
	add(c.kit.Text.Render, c.thread())
	add(c.kit.Dim.Render, c.facts())
	if !whole && c.becomesNote() && !c.review.Policy.InlineSuggestions { // the page is at the note, far from the line
		rows = append(rows, c.cited([]finding.Location{c.item.Place})...)
	}
	return rows
}

// cited quotes the first line of each place, in a row.
func (c card) cited(places []finding.Location) (rows []string) {
	for _, place := range places {
		d := c.review.Document(place.File)
		if d == nil || place.Span.IsZero() {
			continue
		}
		line := strings.Trim(text.LineAt(d.Text, place.Start).Of(d.Text), "#| \t")
		rows = append(rows, c.kit.Dim.Render(draw.Fit(draw.Line("About "+c.review.Where(place)+": "+unmarked(text.Head(line, 400))), c.width)))
	}
	return slices.Compact(rows)
}

func (c card) becomesNote() bool {
	return c.item.Kind == finding.Suggestion && c.item.Fix.Proposal != "" && c.item.Disposition == review.Undecided && !c.item.HasOffer()
}

// sentences gathers those that hold.
type sentences []string

func (s *sentences) add(holds bool, words string) {
	if holds {
		*s = append(*s, words)
	}
}

func (c card) cautions() (all sentences) {
	r, item, k := c.review, c.item, c.kit.Keys
	hold := r.Hold(item)
	all.add(hold == review.OutOfScope, "Held back: the fix reaches outside your selection.")
	all.add(hold == review.OnLock, "Held back: the fix touches locked text.")
	all.add(hold == review.Stale, "The text has changed under the fix; "+k.Key(keys.Fix)+" asks again.")
	var places []string
	for _, place := range r.Elsewhere(item) {
		places = append(places, r.Where(place))
	}
	all.add(len(places) > 0, "Also changes "+strings.Join(slices.Compact(places), ", ")+", which the finding does not cite.")
	if rival := r.Rival(item); rival != nil {
		again := "Accept one; " + k.Key(keys.Fix) + " then drafts the other on top of it."
		if rival.Accepts() {
			again = k.Key(keys.Fix) + " drafts it again on top of that."
		}
		all.add(true, "Clashes with the change for "+text.Excerpt(summary(rival))+". "+again)
	}
	all.add(item.Offer != nil && item.Offer.Doubt != "", "Doubted: "+cmp.Or(item.Offer, new(review.Offer)).Doubt)
	all.add(item.Fix.Guessed && item.Waiting() && item.Offer == nil, "This change is a guess, so only you can accept it.")
	return all
}

func (c card) offer() (all sentences) {
	o := c.item.Offer
	if o == nil || c.item.IsAgentEdit() {
		return nil
	}
	what := "Fix by " + o.Agent
	switch {
	case len(o.Quotes) == 0:
		what = "No fix from " + o.Agent
	case o.Partial:
		what = "Partial fix by " + o.Agent
	}
	all.add(true, strings.TrimSuffix(what+": "+o.Note, ": "))
	return all
}

// drift says how the text has moved under the finding, and shows the change to its own lines in some rows.
func (c card) drift(most int) []string {
	item := c.item
	if item.Landing != review.NotLanded || !item.Open() || item.Directive != nil {
		return nil
	}
	var said sentences
	said.add(item.Age != review.ThisRound, "From an earlier round.")
	said.add(item.Drift == review.Unchanged && item.Age != review.ThisRound, "Its lines are untouched.")
	said.add(item.Drift == review.SectionChanged && !item.Place.Span.IsZero(), "Its section has changed, but not its own lines.")
	said.add(item.Drift == review.LinesChanged && item.Was != "", "Its lines have changed.")
	said.add(item.Age != review.ThisRound && item.Drift != review.Unchanged && item.Was == "" && (item.Drift == review.LinesChanged || item.Place.Span.IsZero()), "The draft has changed.")
	said.add(item.Basis == review.Unread && !item.ProbablyFixed(), "The verdict no longer raises it.")
	said.add(item.ProbablyFixed(), "Probably fixed.")
	if said == nil {
		return nil
	}
	rows := draw.Wrap(c.kit.Dim.Render, strings.Join(said, " "), c.width)
	if d := c.review.Document(item.Place.File); d != nil && item.Was != "" {
		change := c.kit.Change(item.Was, text.Head(d.OwnLines(item.Place).Of(d.Text), len(item.Was)+4<<10), c.width)
		rows = append(rows, change[:min(len(change), most)]...)
	}
	return rows
}

func (c card) thread() (all sentences) {
	if by := c.item.Decided; c.item.Note != "" && !c.item.IsDisputed() {
		all.add(by.Shared, by.Speaker()+": "+c.item.Note)
		all.add(!by.Shared, "You: "+c.item.Note)
	}
	for _, note := range c.item.Thread {
		all.add(true, note.Speaker()+": "+note.Note)
	}
	return all
}

// isEvident reports whether a citation is in the finding's own words, or is just the text that the page marks.
func isEvident(r *review.Review, item *review.Item, cited string) bool {
	d := r.Document(item.Place.File)
	return strings.Contains(item.Text(), text.Clip(cited, 40)) || d != nil && strings.Trim(cited, `"`) == item.Place.Of(d.Text)
}

func (c card) facts() (all sentences) {
	r, item := c.review, c.item
	all.add(c.becomesNote(), "Accepting adds this to the draft as a note.")
	all.add(item.Untrusted, "Untrusted: passed on only as quoted data.")
	if item.Directive != nil {
		for _, file := range item.Directive.Attachments {
			all.add(true, "Attached: "+file.Name)
		}
	}
	var about sentences
	about.add(!isEvident(r, item, item.Origin().Cited), "Cites "+strings.TrimSuffix(text.Head(item.Origin().Cited, 120), ".")+".")
	if item.Confidence != nil {
		about.add(true, fmt.Sprintf("%d%% confident.", review.Percent(*item.Confidence)))
	}
	raisers := item.Raisers()
	for n, name := range raisers {
		raisers[n] = filepath.Base(name)
	}
	isPlain := item.Source == finding.FromVerdict && len(r.Inputs.Verdicts) < 2 && item.Critics() == nil
	about.add(len(raisers) > 0 && !isPlain, "From "+strings.Join(raisers, ", ")+".")
	all.add(about != nil, strings.Join(about, " "))
	return all
}
