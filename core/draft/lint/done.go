package lint

import (
	"path"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// unlistedFiles finds the files that the definition of done asks for and the
// table of changed files lacks.
func unlistedFiles(s subject) []finding.Finding {
	if len(s.Files) == 0 {
		return nil
	}
	listed := listedFiles(s)
	var found []finding.Finding
	for _, line := range definitionOfDone(s.Doc) {
		for _, place := range filesAskedFor(s.Text, line) {
			name := slashed(place.Of(s.Text))
			if len(found) <= finding.Max && !listed.has(name) {
				found = append(found, doubt("unlisted-file", place, "`"+name+"` is in the definition of done, but not among the changed files",
					"list it there, or correct the name."))
				listed.names[name] = true // once is enough
			}
		}
	}
	return found
}

// definitionOfDone is the lines of that section's prose and tables.
func definitionOfDone(doc *markdown.Doc) []text.Span {
	var lines []text.Span
	end := 0
	for _, section := range doc.Sections {
		if section.Start < end || !text.ContainsFold(section.Title, "definition of done") {
			continue
		}
		end = section.End
		for b := range markdown.Walk(section.Blocks) {
			if b.Kind == markdown.Paragraph || b.Kind == markdown.Table {
				lines = append(lines, b.Lines...)
			}
		}
	}
	return lines
}

// fileList holds each way to name a listed file: "a/b.py" is also "b.py".
type fileList struct {
	names    map[string]bool
	patterns []string
}

const (
	maxPath     = 400 // bytes; anything longer is not a path
	maxPatterns = 10
)

func listedFiles(s subject) fileList {
	list := fileList{names: map[string]bool{}}
	for _, file := range s.Files {
		// The rest of the row may name more: "`a.py` or `b.py`", "moved to `c.py`".
		for _, place := range append(fileNames(s.Text, file.Row), file.Span) {
			name := slashed(place.Of(s.Text))
			if strings.Contains(name, "*") && len(list.patterns) < maxPatterns {
				list.patterns = append(list.patterns, name)
			}
			for more := len(name) <= maxPath; more; _, name, more = strings.Cut(name, "/") {
				list.names[name] = true
			}
		}
	}
	return list
}

func (l fileList) has(name string) bool {
	return l.names[name] || slices.ContainsFunc(l.patterns, func(pattern string) bool {
		if !strings.Contains(name, "/") {
			pattern = path.Base(pattern)
		}
		matches, _ := path.Match(pattern, name) // a bad pattern matches nothing
		return matches
	})
}

// filesAskedFor leaves out the files that a line only keeps as they are, or may not touch.
func filesAskedFor(src string, line text.Span) []text.Span {
	places := fileNames(src, line)
	if len(places) == 0 {
		return nil
	}
	words := strings.ToLower(line.Of(src))
	for _, hedge := range []string{"existing", "still ", "unchanged", "untouched", " empty", "no change", "not modif", " if ", "(if ", "` or `", "(or `", "e.g."} {
		if strings.Contains(words, hedge) {
			return nil
		}
	}
	return places
}

// fileNames finds the names of code and settings files. Reports and other
// Markdown are paperwork, which designs ask for without listing it.
func fileNames(src string, line text.Span) []text.Span {
	var places []text.Span
	for at := line.Start; at < line.End; at++ {
		start := at
		for at < line.End && !endsPath(src[at]) {
			at++
		}
		name := strings.TrimRight(src[start:at], ".*")
		if bare := strings.TrimLeft(name, "*"); len(bare) <= maxPath && isFileName(bare) && !strings.HasPrefix(src[at:], "(") {
			places = append(places, text.Span{Start: start + len(name) - len(bare), End: start + len(name)})
		}
	}
	return places
}

func endsPath(c byte) bool { return c <= ' ' || strings.IndexByte("`|,;:()[]\"'=", c) >= 0 }

func isFileName(name string) bool {
	switch extension := path.Ext(name); extension {
	case ".js": // alone it is as often a product, such as Node.js
		return strings.Contains(name, "/") && isConcrete(slashed(name))
	case ".py", ".go", ".rs", ".ts", ".tsx", ".jsx", ".java", ".kt", ".cs", ".c", ".h", ".cpp", ".rb", ".php", ".swift",
		".sh", ".ps1", ".sql", ".css", ".toml", ".yml", ".yaml", ".ini", ".cfg":
		return len(name) > len(extension) && isConcrete(slashed(name))
	}
	return false
}
