// Package history is the panel that lists a draft's versions, compares them,
// and restores one.
package history

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/review"
	"redline/tui/bench"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Panel owns a cursor on the versions, which it lists newest first.
type Panel struct {
	kit   draw.Kit
	bench *bench.Bench

	back       int // how many versions the cursor is behind the newest
	top        int
	atRow      []int
	changelogs map[review.Version][]string
}

// New makes the panel for a bench.
func New(kit draw.Kit, b *bench.Bench) *Panel {
	return &Panel{kit: kit, bench: b, changelogs: map[review.Version][]string{}}
}

// Title names the panel.
func (p *Panel) Title() string { return "History" }

// Bench is the draft's.
func (p *Panel) Bench() *bench.Bench { return p.bench }

// Receive puts the cursor on the newest version when the panel comes to the front.
func (p *Panel) Receive(msg tea.Msg) intent.Intent {
	if title, _ := msg.(intent.Show); string(title) == p.Title() {
		p.back = 0
	}
	return nil
}

// current is the index of the version under the cursor.
func (p *Panel) current() int {
	count := len(p.bench.Session.Versions)
	p.back = max(0, min(p.back, count-1))
	return count - 1 - p.back
}

// Act answers a key.
func (p *Panel) Act(action keys.Action) intent.Intent {
	switch action {
	case keys.Next:
		p.back++
	case keys.Previous:
		p.back--
	case keys.Expand:
		return p.changes(p.current())
	case keys.Reinstate:
		return p.compare(p.current())
	case keys.Accept, keys.Reject, keys.Reword, keys.RequestChange, keys.MarkFixed, keys.AcceptAll:
		return intent.Refusef("that key decides findings; go to their panel first")
	default:
		return nil
	}
	return intent.Handled{}
}

// Click moves the cursor to the version on a row.
func (p *Panel) Click(row int) intent.Intent {
	if row >= 0 && row < len(p.atRow) {
		p.back = p.atRow[row]
	}
	return intent.Handled{}
}

// changes shows what a version changed in its parent.
func (p *Panel) changes(n int) intent.Intent {
	session := p.bench.Session
	v := session.Versions[n]
	if v.Parent == "" {
		return p.compare(n)
	}
	parent, err := session.Text(v.Parent)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return p.diff(n, fmt.Sprintf("What version %d changed", n+1), parent, dialog.NewButton("c", "compare with now, or restore", func() intent.Intent { return p.compare(n) }))
}

// compare shows what restoring a version would change, and restores it on Enter.
func (p *Panel) compare(n int) intent.Intent {
	session := p.bench.Session
	now, err := session.Preview()
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return p.diff(n, fmt.Sprintf("From now back to version %d", n+1), now, dialog.NewButton("enter", "restore", func() intent.Intent {
		return intent.Do{Action: review.Restore(session.Versions[n].Hash), Then: func() intent.Intent {
			p.back = 0
			return intent.Say("Restored as a new version. It reaches the file when you write.")
		}}
	}))
}

func (p *Panel) diff(n int, title, from string, button dialog.Button) intent.Intent {
	session := p.bench.Session
	to, err := session.Text(session.Versions[n].Hash)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	if from == to {
		return intent.Say("That version is the text as it is now.")
	}
	return dialog.Viewer{Title: title, Content: dialog.Diff(p.kit, text.Unified(session.Inputs.Draft, from, to)), Buttons: []dialog.Button{button}}.Open(p.kit)
}

// Hints gives the panel's keys.
func (p *Panel) Hints() []keys.Hint {
	k := p.kit.Keys
	return []keys.Hint{
		k.Hint(keys.Next, "older"), k.Hint(keys.Previous, "newer"), k.Hint(keys.Expand, "changes"), k.Hint(keys.Reinstate, "restore"), k.Hint(keys.NextPanel, "panel"),
	}
}

func (p *Panel) heading(n int) string {
	v := p.bench.Session.Versions[n]
	wrote := func(author track.Author) bool {
		return slices.ContainsFunc(v.Made.Parts, func(part review.Part) bool { return part.Author == author })
	}
	what := "Accepted changes"
	switch {
	case v.Made.Kind == review.Opened:
		what = "As opened"
	case v.Made.Kind == review.Outside:
		what = "Outside change"
	case v.Made.Kind == review.Edited && v.Made.Note != "":
		what = "Restored"
	case v.Made.Kind == review.Edited:
		what = "Your edit"
	case wrote(track.Agent):
		what = "Agent's edits"
	case !slices.ContainsFunc(v.Made.Parts, func(part review.Part) bool { return part.Finding != "" }):
		what = "Finalized"
	}
	return fmt.Sprintf("%d %s", n+1, what)
}

func (p *Panel) stamp(n int) string {
	session := p.bench.Session
	stamp := session.Versions[n].Made.At.Local().Format("Jan 2 15:04")
	if session.Versions[n].Hash == session.Saved {
		stamp += ", on disk"
	}
	return stamp
}

func (p *Panel) summary(n, width int) []string {
	v := p.bench.Session.Versions[n]
	lines, known := p.changelogs[v]
	if !known && v.Parent != "" {
		changelog, err := p.bench.Session.Changelog(v)
		if lines = changelog.Lines(); err != nil {
			lines = []string{err.Error()}
		}
		p.changelogs[v] = lines
	}
	if len(lines) == 0 {
		return nil
	}
	return draw.Wrap(p.kit.Text.Render, text.Head(strings.Join(lines, "\n"), 2000), width)
}

// View draws the list, with the sections that the current version changed.
func (p *Panel) View(width, height int) []string {
	const rowsEach = 2
	current, count := p.current(), len(p.bench.Session.Versions)
	summary := p.summary(current, width-4)
	summary = summary[:min(len(summary), height/2)]
	room := max(1, (height-len(summary))/rowsEach)
	p.top, p.atRow = draw.Window(p.top, p.back, p.back, count, room), nil
	var rows []string
	for back := p.top; back < min(count, p.top+room); back++ {
		n := count - 1 - back
		entry := []string{"  " + p.heading(n), "    " + p.kit.Dim.Render(p.stamp(n))}
		if n == current {
			card := append([]string{p.kit.Dim.Render(p.stamp(n))}, summary...)
			entry = draw.Indent(p.kit.Accent.Render("▌"), append([]string{" " + p.kit.Bold.Render(p.heading(n))}, draw.Indent("   ", card)...))
		}
		rows, p.atRow = append(rows, entry...), append(p.atRow, slices.Repeat([]int{back}, len(entry))...)
	}
	return rows
}

// Caption names the panel above its docked form.
func (p *Panel) Caption() string {
	return p.kit.Bold.Render(p.Title()) + p.kit.Dim.Render(" · "+text.Count(len(p.bench.Session.Versions), "version"))
}

// Dock draws the list beneath the page.
func (p *Panel) Dock(width, most int) []string { return p.View(width, most) }
