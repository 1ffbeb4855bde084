package pin

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/finding"
)

// Files is the files of a review, ready for the findings of any number of verdicts.
type Files struct {
	indexes []*Index
	topics  func() *topics
	callers func() map[string]int
}

// NewFiles joins the indexes of a review's files.
func NewFiles(indexes ...*Index) *Files {
	f := &Files{indexes: indexes}
	f.topics = sync.OnceValue(func() *topics { return newTopics(indexes) })
	f.callers = sync.OnceValue(f.readShortNames)
	return f
}

func (f *Files) location(file int, span text.Span) finding.Location {
	return finding.Location{File: f.indexes[file].doc.Name, Span: span}
}

// For gives the finder for one review, and the Markdown files that the review
// cites and that are not among these.
func (f *Files) For(review string) (finder *Finder, missing []string) {
	finder = &Finder{Files: f}
	uses, named := map[string]int{}, false
	for span := range fileNames(review) {
		name := span.Of(review)
		if !markdown.IsFileName(name) {
			continue
		}
		if finder.File(name) >= 0 {
			named = true
			continue
		}
		if uses[name]++; uses[name] == 1 {
			missing = append(missing, name)
		}
	}
	if len(f.indexes) == 1 && !named && missing != nil {
		byUse := slices.Clone(missing)
		slices.SortStableFunc(byUse, func(a, b string) int { return uses[b] - uses[a] })
		finder.alias = segments(f.otherName(review, byUse))[0]
	}
	return finder, slices.DeleteFunc(missing, func(name string) bool { return finder.File(name) >= 0 })
}

// File is the index of the file that a path names, or -1. A review is often
// written in another folder, so the folders only tell equal names apart.
func (f *Finder) File(name string) int {
	cited := segments(name)
	if cited[0] == f.alias && f.alias != "" {
		return 0
	}
	found, longest := -1, 0
	for file, x := range f.indexes {
		if name == x.doc.Name {
			return file // though another may end in the same way
		}
		own, n := segments(x.doc.Name), 0
		for n < min(len(own), len(cited)) && own[n] == cited[n] {
			n++
		}
		if n > longest {
			found, longest = file, n
		} else if n == longest {
			found = -1
		}
	}
	return found
}

// segments is the parts of a path in lower case, from the file's name up.
func segments(name string) []string {
	parts := strings.Split(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
	slices.Reverse(parts)
	return parts
}

func bareName(name string) string {
	base := segments(name)[0]
	return strings.TrimSuffix(base, path.Ext(base))
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// fileNames yields each word of s that has the form of a path with an
// extension, other than in an address or a pattern.
func fileNames(s string) iter.Seq[text.Span] {
	inPath := func(c byte) bool { return c < utf8.RuneSelf && inName(rune(c)) || strings.IndexByte(`./\-`, c) >= 0 }
	return func(yield func(text.Span) bool) {
		for at := 0; at < len(s); at++ {
			start := at
			for at < len(s) && inPath(s[at]) {
				at++
			}
			name := strings.TrimRight(s[start:at], `./\-_`)
			const longestExtension = len(".markdown")
			ext := path.Ext(name)
			if len(ext) < 3 || len(ext) > longestExtension || len(ext) == len(name) || ext[1] <= '9' ||
				strings.HasPrefix(name, "//") || strings.HasSuffix(s[:start], "*") && !inName(rune(name[0])) {
				continue
			}
			if !yield(text.Span{Start: start, End: start + len(name)}) {
				return
			}
		}
	}
}

// readShortNames maps the ways in which prose calls one of several files to
// that file: "tasks" for 012-search-tasks.md, and "plan 04" or "01 04" for
// 01-04-PLAN.md. A way that fits two files maps to -1.
func (f *Files) readShortNames() map[string]int {
	found := map[string]int{}
	for file, x := range f.indexes {
		parts := words.Split(bareName(x.doc.Name))
		if len(parts) == 0 {
			continue
		}
		last := parts[len(parts)-1]
		names := []string{last}
		if n := slices.IndexFunc(parts, func(part string) bool { return !isNumber(part) }); n > 0 && n == len(parts)-1 {
			names = append(names, last+" "+parts[n-1], last+" "+strings.Join(parts[:n], " "))
			if n > 1 {
				names = append(names, strings.Join(parts[:n], " "))
			}
		}
		for _, name := range names {
			if other, taken := found[name]; taken && other != file {
				found[name] = -1
			} else {
				found[name] = file
			}
		}
	}
	return found
}

// called lists the files that prose calls by a short name, in its order. One
// ordinary word counts only with a capital, or after "the" or "in".
func (f *Files) called(prose string) (files []int) {
	const longest = 4 // words
	if len(f.indexes) < 2 {
		return nil
	}
	spans := wordSpans(nil, prose)
	for i, span := range spans {
		if i+1 == len(spans) || !isNumber(spans[i+1].Of(prose)) {
			before := strings.ToLower(spans[max(i-1, 0)].Of(prose))
			if before != "the" && before != "in" && !unicode.IsUpper(rune(prose[span.Start])) {
				continue
			}
		}
		for last := min(i+longest, len(spans)) - 1; last >= i; last-- {
			if last > i && !isNumber(spans[last].Of(prose)) {
				continue
			}
			if file, known := f.callers()[words.Key(prose[span.Start:spans[last].End])]; known && file >= 0 {
				files = append(files, file)
				break
			}
		}
	}
	return files
}
