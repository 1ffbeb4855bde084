// Package verdictview shows a verdict whole, with what was read as a finding
// marked and the remarks dimmed, and lets the person correct that reading.
package verdictview

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/reading"
	"redline/tui/page"
	"redline/tui/panel/agent"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Options is what the view needs of the screen.
type Options struct {
	Kit    draw.Kit
	Source *session.Session
	Caller *agent.Caller
}

// Open shows the verdict that raised a finding, at that finding.
func (o Options) Open(item *review.Item) intent.Intent {
	return o.openAt(func(p reading.Part) bool { return p.Item != nil && p.Item == item })
}

// OpenAtUnsure shows the first remark that may be a finding.
func (o Options) OpenAtUnsure() intent.Intent {
	return o.openAt(func(p reading.Part) bool { return p.Unsure })
}

func (o Options) openAt(wanted func(reading.Part) bool) intent.Intent {
	v := &view{Options: o}
	for n := range o.Source.Verdicts.List {
		v.turnTo(n)
		if at := slices.IndexFunc(v.reading.Parts, wanted); at >= 0 {
			v.moveTo(at)
			return v.stay()
		}
	}
	v.turnTo(0)
	return v.stay()
}

// view is a dialog with a cursor on the parts of one verdict.
type view struct {
	Options
	number  int // of the verdict
	doc     *markdown.Doc
	page    *page.Page
	review  *review.Review // that the reading is of
	reading reading.Reading
	at      int // the part under the cursor
	height  int
}

// stay keeps the view open after a key.
func (v *view) stay() intent.Intent {
	v.refresh()
	return intent.Open{Dialog: v}
}

func (v *view) turnTo(number int) {
	verdict := v.Source.Verdicts.List[number]
	v.number, v.page, v.review, v.reading, v.doc = number, page.New(v.Kit.Theme), nil, reading.Reading{}, nil
	if json.Valid([]byte(verdict.Text)) {
		v.page.SetLanguage("json")
	} else {
		v.doc, _ = markdown.Parse(verdict.Text) // past a limit there is no doc, and the source is shown
	}
	v.refresh()
}

// refresh draws the reading anew if the review has moved on, and keeps the cursor on the same words.
func (v *view) refresh() {
	if v.review == v.Source.Review() {
		return
	}
	was := v.part()
	v.review = v.Source.Review()
	v.reading = reading.Of(v.review, v.Source.Verdicts.List[v.number].Verdict)
	sheet := track.Sheet{Text: v.reading.Verdict.Text}
	for _, part := range v.reading.Parts {
		if item := part.Item; item != nil {
			sheet.Pins = append(sheet.Pins, track.Pin{Span: part.Span, Finding: item.ID, State: item.State(), Urgent: item.Severity == finding.Blocking, Whole: true})
		} else if !part.Unsure {
			sheet.Dimmed = append(sheet.Dimmed, part.Span)
		}
	}
	v.page.SetSheet(sheet, v.doc)
	v.moveTo(max(0, slices.IndexFunc(v.reading.Parts, func(p reading.Part) bool { return p.End > was.Start })))
}

func (v *view) part() reading.Part {
	if v.at >= len(v.reading.Parts) {
		return reading.Part{}
	}
	return v.reading.Parts[v.at]
}

func (v *view) moveTo(at int) {
	v.at = max(0, min(at, len(v.reading.Parts)-1))
	v.page.Show(fmt.Sprint("part ", v.at), v.part().Span)
}

// step moves to the nearest part in some direction that is wanted.
func (v *view) step(by int, wanted func(reading.Part) bool) bool {
	for at := v.at + by; at >= 0 && at < len(v.reading.Parts); at += by {
		if wanted(v.reading.Parts[at]) {
			v.moveTo(at)
			return true
		}
	}
	return false
}

// walk goes to the next part, but first scrolls through one that is longer than the page.
func (v *view) walk(by int) {
	edge := text.Span{Start: v.part().Start, End: v.part().Start + 1}
	if by > 0 {
		edge = text.Span{Start: v.part().End - 1, End: v.part().End}
	}
	if !v.page.Shows(edge) && v.page.Shows(v.part().Span) || !v.step(by, func(reading.Part) bool { return true }) {
		v.page.Scroll(by)
	}
}

// keepInView brings the cursor along after scrolling.
func (v *view) keepInView() {
	shows := func(p reading.Part) bool { return v.page.Shows(p.Span) }
	if at := slices.IndexFunc(v.reading.Parts, shows); at >= 0 && !shows(v.part()) {
		line := v.page.Line()
		v.moveTo(at)
		v.page.GoToLine(line)
	}
}

// Update implements intent.Dialog.
func (v *view) Update(msg tea.Msg) intent.Intent {
	v.refresh()
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		v.page.Scroll(dialog.WheelRows * dialog.Wheel(msg))
		v.keepInView()
	case tea.KeyPressMsg:
		return v.press(msg.String())
	}
	return nil
}

func (v *view) press(key string) intent.Intent {
	for _, button := range v.buttons() {
		if button.Key == key {
			return button.Press()
		}
	}
	matters := func(p reading.Part) bool { return p.Item != nil || p.Unsure }
	switch action := v.Kit.Keys.Action(key); action {
	case keys.Cancel, keys.Quit, keys.Verdict, keys.Expand:
		return intent.Handled{}
	case keys.Down:
		v.walk(1)
	case keys.Up:
		v.walk(-1)
	case keys.Top:
		v.moveTo(0)
	case keys.Bottom:
		v.moveTo(len(v.reading.Parts))
	case keys.Next:
		v.step(1, matters)
	case keys.Previous:
		v.step(-1, matters)
	case keys.Unsure:
		return v.nextUnsure()
	default:
		if dialog.Scroll(v.page, action, v.height) {
			v.keepInView()
		}
	}
	return nil
}

// nextUnsure goes round the remarks that may be findings.
func (v *view) nextUnsure() intent.Intent {
	unsure := func(p reading.Part) bool { return p.Unsure }
	if first := slices.IndexFunc(v.reading.Parts, unsure); first >= 0 && !v.step(1, unsure) {
		v.moveTo(first)
	}
	return nil
}

// View implements intent.Dialog.
func (v *view) View(width, height int) ([]string, *tea.Cursor) {
	v.refresh()
	title := v.Kit.Bold.Render(draw.Line(v.reading.Verdict.Name)) + "  " + v.Kit.Accent.Render(draw.Line(v.caption()))
	rows := []string{v.Kit.Rule(title, width)}
	for _, warning := range v.Source.Verdicts.Gathered.Warnings {
		rows = append(rows, draw.Paragraph(v.Kit.Warn.Render, warning, width)...)
	}
	rows = rows[:min(len(rows), height/3+1)]
	v.height = max(0, height-len(rows))
	v.page.SetSize(width, v.height)
	return append(rows, v.page.Rows()...), nil
}

// caption says how the part under the cursor was read.
func (v *view) caption() string {
	switch part := v.part(); {
	case part.Item != nil:
		return strings.TrimSuffix(fmt.Sprintf("%s, %s · %s", describe(part.Item), v.review.Where(part.Item.Place), part.Item.Standing()), " · ")
	case part.Unsure:
		return "A remark that may be a finding"
	}
	return "A remark"
}

// Hints implements intent.Dialog.
func (v *view) Hints() (hints []keys.Hint) {
	for _, button := range v.buttons() {
		if button.Label != "" {
			hints = append(hints, button.Hint)
		}
	}
	return append(hints, keys.Hint{Key: "↑↓", Label: "move"}, keys.Hint{Key: "esc", Label: "close"})
}
