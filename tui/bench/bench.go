// Package bench puts one text under review on the screen: its page, its
// findings, and the tie that keeps the two in step.
package bench

import (
	"path/filepath"

	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/panel/findings"
	"redline/tui/reader"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Bench is a session with its reader and its findings. It is also the
// Findings panel.
type Bench struct {
	*findings.Pane
	Session *studio.Session
	Reader  *reader.Reader
	// Frame, if set, gives what to bring into view for a finding. The zero span means its changes or its place.
	Frame func(*review.Item) text.Span
	// Progress gives the last of the Facts. It counts the decided findings, unless it is replaced.
	Progress func(brevity int) []Fact

	kit    draw.Kit
	drawn  drawn
	isCode bool
}

// drawn is what the page was last given.
type drawn struct {
	last     *review.Event
	focus    string
	arriving int // edits of an agent that is still answering
}

// New sets up a bench.
func New(kit draw.Kit, session *studio.Session) *Bench {
	b := &Bench{kit: kit, Pane: findings.New(kit, session.Desk), Session: session, Reader: reader.New(kit, session.Desk)}
	b.Reader.Added, b.Progress = b.Select, b.decided
	return b
}

// ForCode sets up a bench for a text that is in a programming language, not Markdown.
func ForCode(kit draw.Kit, session *studio.Session, language string) *Bench {
	b := New(kit, session)
	b.isCode = true
	b.Reader.Page.SetLanguage(language)
	return b
}

// Title names the Findings panel.
func (b *Bench) Title() string { return "Findings" }

// Bench is the bench itself.
func (b *Bench) Bench() *Bench { return b }

// Receive takes in a change to the draft on disk.
func (b *Bench) Receive(msg tea.Msg) intent.Intent {
	if _, changed := msg.(intent.FileChanged); changed {
		return b.Refresh()
	}
	return nil
}

// Page draws the text, brought up to date and scrolled to a new current finding.
func (b *Bench) Page(width, height int) []string {
	b.Reader.Page.SetSize(width, height)
	b.update()
	return b.Reader.View(width, height)
}

func (b *Bench) update() {
	events := b.Session.Events()
	now, place := drawn{last: events[len(events)-1]}, text.Span{}
	if item := b.Current(); item != nil {
		now.focus, place = item.ID, item.Place
	}
	arriving, _ := b.Session.Call.Progress()
	now.arriving = len(arriving)
	page := b.Reader.Page
	if now != b.drawn {
		doc := b.Session.Doc
		if b.isCode {
			doc = nil
		}
		page.SetSheet(b.Session.WithArriving(b.Session.Sheet(now.focus)), doc)
	}
	if now.focus != b.drawn.focus {
		page.Show(now.focus, place)
		if item := b.Current(); b.Frame != nil && item != nil && !b.Frame(item).IsZero() {
			page.Reveal(b.Frame(item))
		}
	}
	b.drawn = now
}

// Refresh takes in a change that was made to the file from elsewhere.
func (b *Bench) Refresh() intent.Intent {
	changed, err := b.Session.Refresh()
	switch {
	case err != nil:
		return intent.Refuse{Err: err}
	case changed:
		return intent.Say(filepath.Base(b.Session.File.Name) + " changed on disk. The change is kept, and your decisions are carried onto it.")
	}
	return nil
}

// Refocus ends any selection, and has the page scroll to the current finding
// even if that stays the same.
func (b *Bench) Refocus() {
	b.Reader.Deselect()
	b.drawn.focus = ""
}

// GoToLine scrolls to a line, and keeps the page from scrolling to the current finding instead.
func (b *Bench) GoToLine(line int) {
	b.update()
	b.Reader.Page.GoToLine(line)
}

// Act answers a key.
func (b *Bench) Act(action keys.Action) intent.Intent {
	switch action {
	case keys.Edit:
		return b.edit()
	case keys.Cited:
		if line := b.citedOutOfView(); line > 0 {
			const lead = 2
			b.Reader.Page.GoToLine(max(1, line-lead))
		} else {
			b.drawn.focus = ""
		}
		return intent.Handled{}
	case keys.Trust:
		return b.Reader.Trust(b.Current())
	case keys.Next, keys.Previous:
		b.Refocus()
	}
	if answer := b.Reader.Act(action); answer != nil {
		return answer
	}
	return b.Pane.Act(action)
}

// citedOutOfView is the line that the current finding cites, if the page is
// elsewhere, as at a suggestion's change. Otherwise it is 0.
func (b *Bench) citedOutOfView() int {
	item := b.Current()
	if item == nil || b.Reader.Page.Shows(item.Place) {
		return 0
	}
	line, _ := b.Session.Doc.Lines.Range(item.Place)
	return line
}

// edit opens at the selection, else at the current finding if it is in view,
// else at the top of the page.
func (b *Bench) edit() intent.Intent {
	lines := b.Session.Doc.Lines
	at := b.Reader.Selection()
	if item := b.Current(); at.IsZero() && item != nil && b.Reader.Page.Shows(item.Place) {
		at = item.Place
	}
	if at.IsZero() {
		at = lines.Span(b.Reader.Page.Line())
	}
	return intent.All{b.Reader.Deselect(), intent.Edit{Offset: at.Start}}
}

// ClickPage selects the finding on a row of the page, or moves the selection there.
func (b *Bench) ClickPage(row int) {
	page := b.Reader.Page
	if line := page.LineAtRow(row); b.Reader.Selecting() && line > 0 {
		page.MoveCursor(line - b.Session.Doc.Lines.Number(b.Reader.Selection().Start))
		return
	}
	b.Select(page.FindingAtRow(row))
}

// Hints gives the keys that matter now.
func (b *Bench) Hints() []keys.Hint {
	if b.Reader.Selecting() {
		return b.Reader.Hints()
	}
	hints := b.Pane.Hints()
	if line := b.citedOutOfView(); line > 0 {
		const afterDeciding = 3
		hints = slices.Insert(hints, min(afterDeciding, len(hints)), b.kit.Keys.Hint(keys.Cited, "line "+strconv.Itoa(line)))
	}
	return hints
}
