package classify

import (
	"strings"

	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Features lists the features of a unit. The list is good until the next call.
func (d *Describer) Features(u *segment.Unit) []Feature {
	d.list = d.list[:0]
	// A unit that holds others is judged as one finding or as a section, and the rest as a finding or a remark.
	form := "leaf"
	if u.Shape == segment.Heading || u.Shape == segment.Label || u.Shape == segment.Header || u.LeadsIn() && len(u.Children) > 0 {
		form = "holder"
	}
	d.add("bias", "all", "")
	d.add("shape", string(u.Shape), "")
	d.place(u, form)
	d.marks(u, form)
	d.wording(u, form)
	d.content(u, form)
	return d.list
}

// place describes where a unit stands.
func (d *Describer) place(u *segment.Unit, form string) {
	c, shape, parent := d.contexts[u.Index], string(u.Shape), u.Parent
	role := nameOf(c.Role)
	d.add("role", role, form)
	d.add("role", role, shape)
	d.add("rank", string(c.Severity), form)
	d.add("review "+d.outcome, string(c.Severity), tone(d.below[u.Index]))
	d.is("unranked among ranked", role, d.ranked && c.Severity == "" && !c.marked)
	d.is("among checks", role, c.Above&wording.Checks != 0 && c.Severity == "")
	d.meanings("above", c.Above&(wording.Role|wording.Resolved|wording.Good|wording.Fault|wording.Tick), "")
	d.add("under", string(parent.Shape), shape)
	parent = sectionOf(u) // a table's header has features of its own
	d.meanings("parent", parent.Name().Means()&^(wording.Role|wording.Field), "")
	d.words("parent word", parent.Text, parent.Name().Head(8))
	parent = u.Parent
	d.add("position", [...]string{"start", "early", "middle", "late", "end"}[5*u.Index/len(d.tree.Units)], form)
	if c.Role == 0 {
		d.both("review", d.marked, shape)
		d.meanings("review has", d.roles&(wording.Issues|wording.Praise|wording.Advice), form)
		d.add("review size", scale(len(d.tree.Units)/4), form)
	}
	d.is("outdated", shape, u.Outdated)
	d.is("in a finding", shape, c.marked)
	d.is("in a group", shape, parent.IsGroup())
	d.is("in the title", shape, parent.IsTitle())
	d.is("in a recurring", shape, d.recurs(parent))
	d.is("in a field", shape, parent.IsField())
	d.is("first", shape, parent.Children[0] == u)
	d.is("only", shape, len(parent.Children) == 1)
	d.is("after none", shape, parent.Children[0] != u && parent.Children[0].SaysNone())
	same := d.siblings[family{parent, u.Shape}]
	d.add("siblings", scale(min(same.units, 8)), shape)
	d.add("siblings tagged", share(same.tagged, same.units), form)
	d.add("siblings numbered", share(same.numbered, same.units), form)
	d.add("siblings tone", tone(same), form)
	if parent.Shape != segment.Root && u.Shape != segment.Heading {
		others := d.siblings[family{parent, segment.Heading}].units + d.siblings[family{parent, segment.Item}].units + d.siblings[family{parent, segment.Header}].units
		d.add("beside entries", share(others, others), shape)
	}
}

// tone weighs faults and requests against praise.
func tone(t tally) string {
	against := t.faults + t.asks/2
	switch {
	case against+t.goods == 0:
		return "neutral"
	case t.goods > 2*against:
		return "kind"
	case t.goods >= against:
		return "mixed"
	case against > 3*t.goods && against > 1:
		return "harsh"
	}
	return "critical"
}

// marks describes what sets a unit apart, in any language.
func (d *Describer) marks(u *segment.Unit, form string) {
	shape, role := string(u.Shape), nameOf(d.contexts[u.Index].Role)
	id := "none"
	switch {
	case u.ID == "":
	case u.ID[0] > '9':
		id = "code"
	case strings.Contains(u.ID, "."):
		id = "dotted"
	default:
		id = "number"
	}
	d.both("id", id, shape)
	d.add("id in role", id, role)
	d.both("progress", nameOf(progress(u)), role)
	d.add("box", string(u.Box), "")
	d.is("settled", shape, isSettled(u))
	isGroup := u.IsGroup()
	if !isGroup {
		d.meanings("tag", u.Tag()&(wording.Tag|wording.Rank), "")
	}
	d.is("bold", shape, u.Bold)
	d.is("group", shape, isGroup)
	d.is("field", shape, u.IsField())
	d.is("title", shape, u.IsTitle())
	d.is("none", shape, u.SaysNone())
	d.is("lead-in", shape, u.LeadsIn())
	d.is("ranked", shape, !isGroup && OwnSeverity(u) != "")
	d.is("ranked in passing", shape, !isGroup && titleSeverity(u) != "")
	d.is("recurring", shape, d.recurs(u))
	d.is("question", shape, strings.Contains(u.Text, "?") || strings.Contains(u.Text, "？"))
	d.is("code", shape, strings.Contains(u.Text, "`"))
	d.is("quoting", shape, strings.Contains(u.Text, `"`) || strings.Contains(u.Text, "“") || strings.Contains(u.Text, "「"))
	d.is("ruling", shape, u.Words.Head(20).Rulings().Has(wording.Approve|wording.Revise|wording.Reject))
	d.is("bare count", shape, u.Head != "" && len(u.RestWords()) < 4 && u.RestWords().Opening()&wording.Number != 0)
	d.add("length", scale(len(u.Text)/6), shape)
	d.add("head length", scale(len(u.Head)/6), form)
	if u.Shape == segment.Row {
		for _, cell := range u.Cells {
			d.meanings("column", cell.Means, "")
		}
	}
}

// wording describes what a unit's own words mean.
func (d *Describer) wording(u *segment.Unit, form string) {
	rest := u.RestWords().Head(80)
	if u.Shape == segment.Row {
		d.meanings("cells", rest.Affirmed()&(wording.Tick|wording.Cross|wording.Fault|wording.Good|wording.Resolved|wording.Open|wording.Rank), "")
		d.words("column word", u.Parent.Text, u.Parent.Words.Head(12))
		return
	}
	d.meanings("head", u.HeadWords.Means(), form)
	d.meanings("opens", rest.Opening(), form)
	d.meanings("clause", rest.First(wording.Clause).Head(10).Affirmed()&^wording.Field, "")
	d.meanings("says", rest.Affirmed()&(wording.Fault|wording.Ask|wording.Good|wording.Contrast|wording.Chat|wording.Also|wording.Resolved|wording.Open), "")
	if form == "holder" {
		d.add("own role", nameOf(RoleOf(u.Name())), string(u.Shape))
		d.words("name word", u.Text, u.Name().Head(8))
	}
}

// content describes what a unit holds.
func (d *Describer) content(u *segment.Unit, form string) {
	all, shape := d.below[u.Index], string(u.Shape)
	d.both("tone", tone(all), form)
	d.add("asks in review "+d.outcome, scale(min(all.asks, 1)), string(d.contexts[u.Index].Severity))
	d.add("asks", scale(min(all.asks, 4)), form)
	d.add("size", scale(all.words/4), form)
	if len(u.Children) == 0 {
		d.add("holds", "nothing", shape)
		return
	}
	own := tallyOf(u)
	d.add("opens with", string(u.Children[0].Shape), shape)
	d.add("holds tagged", scale(min(all.tagged-own.tagged, 2)), form)
	d.add("holds numbered", scale(min(all.numbered-own.numbered, 2)), form)
	d.add("holds groups", scale(min(all.groups-own.groups, 2)), form)
	d.add("holds remedies", scale(min(all.remedies, 2)), form)
	d.add("holds share", scale(16*all.units/len(d.tree.Units)), form)
	for _, kind := range [...]segment.Shape{segment.Heading, segment.Label, segment.Titled, segment.Paragraph, segment.Item, segment.Header, segment.Code, segment.Quote} {
		if children := d.siblings[family{u, kind}]; children.units > 0 {
			d.add("holds "+string(kind), scale(min(children.units, 4)), form)
		}
	}
	var fields wording.Meaning
	recurring := 0
	for _, child := range u.Children {
		recurring += count(d.recurs(child))
		if child.IsField() {
			fields |= child.HeadWords.Means()
		}
	}
	d.add("holds recurring", scale(min(recurring, 4)), form)
	d.meanings("holds field", fields&wording.Field, "")
	if u.Children[0].SaysNone() {
		d.add("holds", "none", "")
	}
}
