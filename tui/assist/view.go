package assist

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/ui/draw"
	"redline/tui/ui/keys"
)

// View draws the thread, with the current answer opened out, over what is left to spend.
func (p *Panel) View(width, height int) []string {
	if p.count() == 0 {
		return p.empty(width)
	}
	foot := draw.Paragraph(p.kit.Dim.Render, strings.Replace(p.spending(), " · ", "\n", 1), width)
	room := max(1, height-len(foot))
	return append(draw.Fill(p.list(0, p.count(), width, room), room), foot...)
}

// Caption names the panel and what is left to spend, above its docked form.
func (p *Panel) Caption() string {
	caption := p.kit.Bold.Render(p.Title())
	if p.count() == 0 {
		return caption
	}
	return caption + p.kit.Dim.Render(fmt.Sprintf(" · %d of %d · %s", p.at+1, p.count(), p.spending()))
}

// Dock draws only the current answer, or the critique that it is part of.
func (p *Panel) Dock(width, most int) []string {
	if p.count() == 0 {
		return p.empty(width)
	}
	from, to := p.at, p.at+1
	if thread := p.session.Thread(); p.at < len(thread) {
		from, to = studio.Critics(thread, p.at)
	}
	return p.list(from, to, width, most)
}

func (p *Panel) empty(width int) []string {
	k := p.kit.Keys
	words := fmt.Sprintf("An agent can fix a finding (%s), answer a question (%s) or critique the draft (%s). Nothing is sent until you ask, and nothing changes until you accept.",
		k.Key(keys.Fix), k.Key(keys.Advise), k.Key(keys.Critique))
	return draw.Paragraph(p.kit.Dim.Render, words, width)
}

// list draws a range of the thread, with all but the current answer collapsed.
func (p *Panel) list(from, to, width, height int) []string {
	const neighbours = 3 // rows that the open card leaves to the others
	thread := p.session.Thread()
	var rows []string
	var owners []int
	first, last := 0, 0
	for n := from; n < to; n++ {
		if n < len(thread) && thread[n].Mode == review.Critique && thread[n].Seat == 0 {
			if _, end := studio.Critics(thread, n); end > n+1 {
				rows = append(rows, draw.Paragraph(p.kit.Accent.Render, p.tally(thread[n:end]), width)...)
			}
		}
		start, mark := len(rows), " "
		var entry []string
		switch {
		case n == len(thread):
			entry = p.running(width - 3)
		case n == p.at:
			entry = p.open(thread[n], width-3, height-min(neighbours, 2*(to-from-1)))
		default:
			entry = p.head(thread[n], p.kit.Text.Render, width-3)
		}
		if n == p.at {
			first, last, mark = start, start+len(entry)-1, p.kit.Accent.Render("▌")
		}
		rows = append(rows, draw.Indent(mark+" ", entry)...)
		owners = append(owners, slices.Repeat([]int{n}, len(rows)-len(owners))...)
	}
	p.top = draw.Window(p.top, first, last, len(rows), height)
	p.atRow = owners[p.top:]
	return rows[p.top:min(len(rows), p.top+height)]
}

func (p *Panel) running(width int) []string {
	call := p.session.Call
	rows := append([]string{draw.Fit(waiting(p.kit, call), width)}, p.instruction(call.Instruction, width)...)
	edits, answers := call.Progress()
	if len(edits) > 0 {
		rows = append(rows, p.kit.Dim.Render(text.Count(len(edits), "edit")+" so far"))
	}
	for _, o := range answers {
		if o.Agent != "" && len(answers) > 1 {
			rows = append(rows, draw.Wrap(p.kit.Dim.Render, o.Agent+": "+o.Summary(), width)...)
		}
	}
	return rows
}
