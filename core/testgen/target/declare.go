package target

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/scan"
)

// MaxTypeDepth and MaxTypeLen bound the reading of one declared type.
const (
	MaxTypeDepth = 8
	MaxTypeLen   = 2000
)

// MaxDocLen is how much of a function's documentation is kept.
const MaxDocLen = 2000

// Comments gathers the comments that stand directly above a declaration.
type Comments struct{ text string }

// Add takes the next comment.
func (c *Comments) Add(comment string) {
	if len(c.text) < MaxDocLen {
		c.text += text.Head(comment, MaxDocLen) + "\n"
	}
}

// Take gives what has been gathered, and starts again.
func (c *Comments) Take() string {
	gathered := c.text
	c.text = ""
	return gathered
}

// Snippets is the design's code in some languages, and unlabelled code unless the design is in another.
func Snippets(d *design.Design, languages ...string) []design.Snippet {
	isOurs := func(language string) bool { return slices.Contains(languages, language) }
	return slices.DeleteFunc(slices.Clone(d.Code), func(s design.Snippet) bool {
		return !isOurs(cmp.Or(s.Language, d.Language, languages[0])) && (s.Language != "" || d.Language != design.Shell)
	})
}

// ListedTest is the first test file that the design lists and does not delete, or "".
func ListedTest(d *design.Design, isTest func(string) bool) string {
	for _, f := range d.Files {
		if isTest(f.Slashed()) && f.Change != design.Delete {
			return f.Slashed()
		}
	}
	return ""
}

// FileWords joins words for a file's name.
func FileWords(subject, separator string) string {
	return cmp.Or(strings.Join(words.SplitNames(subject), separator), "design")
}

// Inherit gives each class the ancestors, fields and methods of its first base, and so on up.
// It is given classes whose Ancestors are their own bases.
func Inherit(classes []cases.Class) {
	const generations = 5
	own := map[string]cases.Class{}
	for i := range classes {
		class := &classes[i]
		class.Fields, class.Methods = bounded(class.Fields), bounded(class.Methods)
		own[class.Name] = *class
	}
	for i := range classes {
		class := &classes[i]
		base := *class
		for range generations {
			if len(base.Ancestors) == 0 || base.Ancestors[0] == class.Name {
				break
			}
			base = own[base.Ancestors[0]]
			class.Ancestors = bounded(slices.Concat(class.Ancestors, base.Ancestors))
			class.Fields = bounded(slices.Concat(notIn(base.Fields, class.Fields, func(p cases.Param) string { return p.Name }), class.Fields))
			class.Methods = bounded(slices.Concat(class.Methods, notIn(base.Methods, class.Methods, func(f cases.Function) string { return f.Name })))
		}
		for j := range class.Methods {
			class.Methods[j].Class = class.Name
		}
	}
}

func bounded[T any](members []T) []T { return members[:min(len(members), cases.MaxMembers)] }

func notIn[T any](inherited, own []T, name func(T) string) []T {
	taken := map[string]bool{}
	for _, member := range own {
		taken[name(member)] = true
	}
	return slices.DeleteFunc(slices.Clone(inherited), func(member T) bool { return taken[name(member)] })
}

// Descends reports whether the name of an ancestor has one of the endings, as IntEnum ends in Enum.
func Descends(class *cases.Class, endings ...string) bool {
	return slices.ContainsFunc(class.Ancestors, func(name string) bool { return EndsWith(name, endings...) })
}

// EndsWith reports whether a name has one of the endings.
func EndsWith(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// IsIdentifier reports whether s is a name in plain ASCII.
func IsIdentifier(s string) bool { return s != "" && scan.Identifier(s) == s }

// Classes indexes an API's classes by name.
func Classes(api *cases.API) map[string]*cases.Class {
	classes := map[string]*cases.Class{}
	for i, class := range api.Classes {
		classes[class.Name] = &api.Classes[i]
	}
	return classes
}
