package agent

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/review"
	"redline/core/session/assist"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// thread is the answers of this round, with a cursor on one of them.
type thread struct {
	kit    draw.Kit
	source Source
	caller *Caller

	at    int // one past the end is the call that runs
	top   int
	atRow []int
	card  cachedCard
}

// current is the answer under the cursor, unless that is on a call that runs, or on nothing.
func (t *thread) current() (x assist.Exchange, ok bool) {
	if all := assist.Thread(t.source.Review()); t.at < len(all) {
		return all[t.at], true
	}
	return x, false
}

func (t *thread) count() int {
	if t.caller.Call != nil {
		return len(t.source.Review().Turns) + 1
	}
	return len(t.source.Review().Turns)
}

// moveTo puts the cursor on an answer, and the page on the finding that it is about.
func (t *thread) moveTo(n int) intent.Intent {
	t.at = n
	if x, answered := t.current(); answered && len(x.Findings) == 1 {
		return intent.Select(x.Findings[0])
	}
	return intent.Handled{}
}

func (t *thread) step(by int) intent.Intent {
	count := max(1, t.count())
	return t.moveTo((t.at + by + count) % count)
}

// Click moves the cursor to the answer on a row.
func (t *thread) Click(row int) intent.Intent {
	if row >= 0 && row < len(t.atRow) {
		return t.moveTo(t.atRow[row])
	}
	return intent.Handled{}
}

// View draws the thread, with the current answer opened out, over what is left to spend.
func (t *thread) View(width, height int) []string {
	if t.count() == 0 {
		return t.empty(width)
	}
	foot := draw.Paragraph(t.kit.Dim.Render, strings.Replace(t.caller.Spending(t.source.Review()), " · ", "\n", 1), width)
	room := max(1, height-len(foot))
	return append(draw.Fill(t.list(0, t.count(), width, room), room), foot...)
}

// Caption names the panel and what is left to spend, above its docked form.
func (t *thread) Caption() string {
	caption := t.kit.Bold.Render("Agent")
	if t.count() == 0 {
		return caption
	}
	return caption + t.kit.Dim.Render(fmt.Sprintf(" · %d of %d · %s", t.at+1, t.count(), t.caller.Spending(t.source.Review())))
}

// Dock draws only the current answer, or the critique that it is part of.
func (t *thread) Dock(width, most int) []string {
	if t.count() == 0 {
		return t.empty(width)
	}
	from, to := t.at, t.at+1
	if all := assist.Thread(t.source.Review()); t.at < len(all) {
		from, to = assist.Critics(all, t.at)
	}
	return t.list(from, to, width, most)
}

func (t *thread) empty(width int) []string {
	k := t.kit.Keys
	words := fmt.Sprintf("An agent can draft a fix for every finding (%s) or for one (%s), answer a question (%s) or critique the draft (%s). Nothing is sent until you ask, and nothing changes until you accept.",
		k.Key(keys.FixAll), k.Key(keys.Fix), k.Key(keys.Advise), k.Key(keys.Critique))
	return draw.Paragraph(t.kit.Dim.Render, words, width)
}

// list draws a range of the thread, with all but the current answer collapsed.
func (t *thread) list(from, to, width, height int) []string {
	const neighbours = 3 // rows that the open card leaves to the others
	all := assist.Thread(t.source.Review())
	var rows []string
	var owners []int
	first, last := 0, 0
	for n := from; n < to; n++ {
		if n < len(all) && all[n].Mode == review.Critique && all[n].Seat == 0 {
			if _, end := assist.Critics(all, n); end > n+1 {
				rows = append(rows, draw.Paragraph(t.kit.Accent.Render, t.tally(all[n:end]), width)...)
			}
		}
		start, mark := len(rows), " "
		var entry []string
		switch {
		case n == len(all):
			entry = t.running(width - 3)
		case n == t.at:
			entry = t.open(all[n], width-3, height-min(neighbours, 2*(to-from-1)))
		default:
			entry = t.head(all[n], t.kit.Text.Render, width-3)
		}
		if n == t.at {
			first, last, mark = start, start+len(entry)-1, t.kit.Accent.Render("▌")
		}
		rows = append(rows, draw.Indent(mark+" ", entry)...)
		owners = append(owners, slices.Repeat([]int{n}, len(rows)-len(owners))...)
	}
	t.top = draw.Window(t.top, first, last, len(rows), height)
	t.atRow = owners[t.top:]
	return rows[t.top:min(len(rows), t.top+height)]
}

func (t *thread) running(width int) []string {
	call := t.caller.Call
	return append([]string{draw.Fit(Status(t.kit, call), width)}, t.instruction(call.Instruction, width)...)
}
