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
	"redline/core/session"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Source is what the panel needs of a session.
type Source interface {
	Review() *review.Review
	Text(hash string) (string, error)
}

// Panel owns a cursor on the versions, which it lists newest first.
type Panel struct {
	kit    draw.Kit
	source Source

	back       int // how many versions the cursor is behind the newest
	top        int
	atRow      []int
	changelogs map[review.Version][]string
}

// New makes the panel.
func New(kit draw.Kit, source Source) *Panel {
	return &Panel{kit: kit, source: source, changelogs: map[review.Version][]string{}}
}

// Title names the panel.
func (p *Panel) Title() string { return "History" }

// Receive puts the cursor on the newest version when the panel comes to the front.
func (p *Panel) Receive(msg tea.Msg) intent.Intent {
	if title, _ := msg.(intent.Show); string(title) == p.Title() {
		p.back = 0
	}
	return nil
}

// current is the index of the version under the cursor.
func (p *Panel) current() int {
	count := len(p.source.Review().Versions)
	p.back = max(0, min(p.back, count-1))
	return count - 1 - p.back
}

// Commands is what the keys do with the versions.
func (p *Panel) Commands() []intent.Command {
	move := func(by int) func() intent.Intent {
		return func() intent.Intent {
			p.back += by
			return intent.Handled{}
		}
	}
	return append([]intent.Command{
		intent.On(keys.Next, move(1)).Shown(true, "older"),
		intent.On(keys.Previous, move(-1)).Shown(true, "newer"),
		intent.On(keys.Expand, func() intent.Intent { return p.changes(p.current()) }).Shown(true, "changes"),
		intent.On(keys.Reinstate, func() intent.Intent { return p.compare(p.current()) }).Shown(true, "restore"),
		intent.Pointer(keys.NextPanel, true, "panel"),
	}, intent.Refusing("that key decides findings; go to their panel first", keys.Accept, keys.Reject, keys.Reword, keys.RequestChange, keys.MarkFixed, keys.AcceptAll)...)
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
	v := p.source.Review().Versions[n]
	if v.Parent == "" {
		return p.compare(n)
	}
	parent, err := p.source.Text(v.Parent)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return p.diff(v, fmt.Sprintf("What version %d changed", n+1), parent, "c", "compare with now, or restore", func(review.Source) intent.Intent { return p.compare(n) })
}

// compare shows what restoring a version would change, and restores it on Enter.
func (p *Panel) compare(n int) intent.Intent {
	v := p.source.Review().Versions[n]
	now, err := p.source.Review().Preview()
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return p.diff(v, fmt.Sprintf("From now back to version %d", n+1), now.Texts[v.File], "enter", "restore", func(earlier review.Source) intent.Intent {
		return intent.Do{Action: review.Restore(v.File, earlier), Then: func() intent.Intent {
			p.back = 0
			return intent.Say("Restored as a new version. It reaches the file when you write.")
		}}
	})
}

func (p *Panel) diff(v review.Version, title, from, key, label string, press func(review.Source) intent.Intent) intent.Intent {
	to, err := p.source.Text(v.Hash)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	if from == to {
		return intent.Say("That version is the text as it is now.")
	}
	button := dialog.NewButton(key, label, func() intent.Intent { return press(review.Source{Hash: v.Hash, Text: to}) })
	return dialog.Viewer{Title: title, Content: dialog.Diff(p.kit, text.Unified(v.File, from, to)), Buttons: []dialog.Button{button}}.Open(p.kit)
}

func (p *Panel) heading(n int) string {
	v := p.source.Review().Versions[n]
	wrote := func(author track.Author) bool {
		return slices.ContainsFunc(v.Made.Parts, func(part review.Part) bool { return part.Author == author })
	}
	what := "Accepted changes"
	switch {
	case v.Made.Kind == review.Opened, v.Made.Kind == review.FileAdded:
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
	if len(p.source.Review().Documents) > 1 {
		what += ", " + draw.Line(v.File)
	}
	return fmt.Sprintf("%d %s", n+1, what)
}

func (p *Panel) stamp(n int) string {
	r := p.source.Review()
	v := r.Versions[n]
	stamp := v.Made.At.Local().Format("Jan 2 15:04")
	if d := r.Document(v.File); d != nil && v.Hash == d.Saved {
		stamp += ", on disk"
	}
	return stamp
}

func (p *Panel) summary(n, width int) []string {
	v := p.source.Review().Versions[n]
	lines, known := p.changelogs[v]
	if !known && v.Parent != "" {
		changelog, err := session.Changelog(p.source, v)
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
	current, count := p.current(), len(p.source.Review().Versions)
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
	return p.kit.Bold.Render(p.Title()) + p.kit.Dim.Render(" · "+text.Count(len(p.source.Review().Versions), "version"))
}

// Dock draws the list beneath the page.
func (p *Panel) Dock(width, most int) []string { return p.View(width, most) }
