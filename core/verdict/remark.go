package verdict

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// Free-form reviews mark nothing as a finding. Losing one is worse than keeping
// a remark, so here text counts unless it shows itself as praise, recap or chat.

// after is the scope of a list that a sentence such as "Two small nits:" leads into.
func (sc scope) after(intro string) scope {
	if !leadsOn(intro) || sc.role != neutral && sc.role != decision && sc.role != actions {
		return sc
	}
	intro = intro[strings.LastIndexAny(intro, ".!\n")+1:]
	t := readTitle(intro)
	if sc.role == actions || t.role == neutral && t.severity == finding.Minor {
		t.role = actions
	}
	switch w := words(text.Clip(intro, maxLabel)); {
	case t.role.holdsPoints() || t.role >= praise:
		return sc.enter(t)
	case sc.role == neutral && (retellings.find(w) && !faults.find(w) || isPraise(words(intro[strings.LastIndexAny(intro, ",;—")+1:]))):
		return sc.enter(title{role: praise})
	case remarks.find(w):
		sc.announced = true
	}
	return sc
}

// readRemark reads a paragraph that bears no mark of a finding. One that opens
// like "One more thing" counts under most headings; others only outside any.
func (p page) readRemark(b *markdown.Block, s *section, sc scope) {
	paragraph, opens := p.lead(b), b == s.blocks[0]
	retells := sc.role == earlier || sc.role == checks || sc.role == summary || sc.role == praise
	if retells && (opens || b.Start < p.closing) || isSignOff(paragraph) {
		return
	}
	if intro, items := enumerated(paragraph); s.isTop && len(items) > 1 {
		sc = sc.after(intro)
		for _, item := range items {
			c := newCandidate(withoutDecision(item), sc)
			c.listed = true
			p.add(c)
		}
		return
	}
	if isAboutReview(paragraph) || leadsOn(paragraph) {
		return
	}
	said := withoutDecision(paragraph)
	title, _ := cutTitle(said)
	switch {
	case isAnnouncement(said) || s.isTop && slices.ContainsFunc(slices.Collect(sentences(said)), isAnnouncement):
		p.add(newCandidate(said, scope{standing: loose, announced: true}))
	case s.isTop && len(s.blocks) > 1 && !isChat(said, title == "" && (opens || said != paragraph)):
		c := newCandidate(said, sc)
		c.prose = title == ""
		p.add(c)
	}
}

// isChat reports whether a paragraph only frames the review. One that opens the
// review, or stands beside its decision, usually does.
func isChat(paragraph string, framing bool) bool {
	const shortest = 8 // words
	w := words(text.Clip(paragraph, 4000))
	label, _, _ := cutLabel(paragraph)
	first := words(text.Clip(firstClause(paragraph), maxLabel))
	if len(w) < shortest || isFootnote(paragraph) || isFiller(paragraph) || isMetadata(paragraph) ||
		len(label) < 30 && readTitle(label).role != neutral && !readTitle(label).role.holdsPoints() {
		return true
	}
	return recaps.find(first) || framing && (compliments.find(first) || recaps.find(w) || !faults.find(w) && !requests.find(w))
}

// isMetadata reports whether a paragraph is lines such as "Date: today".
func isMetadata(paragraph string) bool {
	label, value, ok := cutLabel(firstLine(paragraph))
	return ok && len(label) < 20 && !strings.HasSuffix(value, ".") && len(words(value)) < 8
}

// withoutDecision is a remark less the sentences at either end that only decide.
func withoutDecision(remark string) string {
	decides := func(sentence string) bool {
		w := words(sentence)
		return len(w) <= 16 && (statusOfProse(sentence) != "" || isRuling(sentence)) || len(w) <= 6 && waivers.find(w)
	}
	all := slices.Collect(sentences(remark))
	for len(all) > 0 && decides(all[0]) {
		all = all[1:]
	}
	for len(all) > 0 && decides(all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	return strings.TrimSpace(strings.Join(all, ""))
}

// enumerated splits a paragraph such as "Two things: 1. This. 2. That."
func enumerated(paragraph string) (intro string, items []string) {
	for _, form := range [][2]string{{" ", ". "}, {" (", ") "}, {" ", ") "}} {
		before, rest, ok := strings.Cut(paragraph, form[0]+"1"+form[1])
		if !ok || !strings.HasSuffix(before, ":") && !strings.HasSuffix(before, ".") {
			continue
		}
		for n := 2; ok; n++ {
			var item string
			item, rest, ok = cutAtNumber(rest, form[0]+strconv.Itoa(n)+form[1])
			items = append(items, strings.TrimRight(strings.TrimSuffix(item, " and"), ",;"))
		}
		return strings.TrimRight(before, ":.") + ":", items
	}
	return "", nil
}

// cutAtNumber cuts s at the number of an item, which is not the 2 of "in step 2. ".
func cutAtNumber(s, number string) (before, after string, found bool) {
	for at := 0; ; at++ {
		n := strings.Index(s[at:], number)
		if n < 0 {
			return s, "", false
		}
		if at += n; strings.Contains(number, "(") || at > 0 && strings.ContainsAny(s[at-1:at], ".?!;,") || strings.HasSuffix(s[:at], " and") {
			return s[:at], s[at+len(number):], true
		}
	}
}

func leadsOn(paragraph string) bool {
	return strings.HasSuffix(strings.TrimRight(paragraph, "*_ "), ":")
}

// isAnnouncement reports whether a paragraph announces a point of its own.
func isAnnouncement(paragraph string) bool {
	return announcements.opens(words(text.Clip(paragraph, 60)))
}

// isPraise reports whether words compliment, and find nothing wrong.
func isPraise(w []string) bool { return compliments.affirmed(w) && !faults.find(w) }
