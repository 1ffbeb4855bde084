package pin

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// otherName is the name under which a review knows the only file, which it never calls
// by its own: a plan is often copied or piped. The names are in order of use. It is "" unless something shows it.
func (f *Files) otherName(review string, names []string) string {
	const mostTried = 4
	doc, names := f.indexes[0].doc, names[:min(len(names), mostTried)]
	for _, shows := range []func(name string) bool{
		func(name string) bool { return f.linesBearOut(review, name) },
		func(name string) bool {
			stem := slices.DeleteFunc(words.Terms(bareName(name)), isNumber)
			return len(stem) > 1 && len(doc.Sections) > 0 && words.Shared(stem, words.Terms(doc.Sections[0].Title)) == len(stem)
		},
		func(name string) bool { return isSubject(review, name) && !isUsualName(doc.Name) },
		func(string) bool { return path.Ext(doc.Name) == "" },
	} {
		if n := slices.IndexFunc(names, shows); n >= 0 {
			return names[n]
		}
	}
	return ""
}

// linesBearOut reports whether most of the lines that a review cites in some file are, in ours, about what it says there.
func (f *Files) linesBearOut(review, name string) bool {
	const mostTried, borneOut = 12, 0.5
	lines, tried, fitting := f.indexes[0].doc.Lines, 0, 0
	for span := range fileNames(review) {
		if span.Of(review) != name || tried == mostTried {
			continue
		}
		m := lineAfterFile().FindStringSubmatch(review[span.End:])
		if m == nil {
			continue
		}
		tried++
		number, _ := strconv.Atoi(m[1]) // only digits match
		subject := f.topics().rank("", strings.ReplaceAll(text.LineAt(review, span.Start).Of(review), name, ""))
		top := subject.best(nil)
		if 0 < number && number <= lines.Count() && top.score >= leastScore && subject.under(0, lines.Span(number)) >= borneOut*top.score {
			fitting++
		}
	}
	return fitting > 1 && 2*fitting >= tried
}

// isSubject reports whether a review opens by naming a file as what it reviews.
func isSubject(review, name string) bool {
	const opening = 600 // bytes
	at := strings.Index(text.Clip(review, opening), name)
	if at < 0 || lineAfterFile().MatchString(review[at+len(name):]) {
		return false
	}
	before := words.Split(review[text.LineAt(review, at).Start:at])
	says := func(choices ...string) bool {
		return slices.ContainsFunc(before, func(word string) bool { return slices.Contains(choices, word) })
	}
	return says("review", "reviewed", "reviewing", "critique", "document", "file", "target", "subject", "artifact", "plan") && !says("against", "related", "see")
}

// isUsualName reports whether a file has a name that a set of specifications gives one of its
// members, so that a review of another name is of another member.
func isUsualName(name string) bool {
	return slices.Contains([]string{"spec", "plan", "tasks", "design", "requirements", "proposal", "research"}, bareName(name))
}
