package resolve

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

// description is an input that gives one argument in words, and calls it by its parameter's name.
type description struct {
	form  form
	noun  string
	given string // what stands after the noun, as written
}

type form int

const (
	undescribed form = iota
	labelled         // Order number "a-1"
	emptied          // Empty tags list
	holding          // Page with "<b>", State with retries=3
	lacking          // State without retries
)

const (
	oneLiteral = "`[^`]+`|\"+"
	someNoun   = "(?:an? |the )?([a-z`][\\w `]{0,40}?)"
)

var (
	emptyNoun   = text.Pattern(`^(?i)(?:an? )?empty ` + someNoun + `$`)
	nounWith    = text.Pattern(`^(?i)` + someNoun + ` (with|containing|without) (.+)$`)
	nounLiteral = text.Pattern(`^(?i)` + someNoun + ` (` + oneLiteral + `)$`)
	onlyLiteral = text.Pattern(`^(?:` + oneLiteral + `)$`)
	// runningText matches the name of a parameter that takes a text itself, and not where to find one.
	runningText = text.Pattern(`(?i)(contents?|text|source|code|body|output|markdown|html)$`)
	// singleLine matches the name of one that takes a text without sections, of which any part is a whole.
	singleLine = text.Pattern(`(?i)(^text|command|message|line|prompt)$`)
)

func describe(cell string) description {
	if !strings.Contains(cell, " ") {
		return description{}
	}
	lower, mask := strings.ToLower(cell), masked(cell)
	if strings.Contains(lower, "empty ") {
		if m := emptyNoun().FindStringSubmatch(cell); m != nil {
			return description{form: emptied, noun: m[1]}
		}
	}
	if strings.Contains(lower, " with") || strings.Contains(lower, " containing ") {
		if at := nounWith().FindStringSubmatchIndex(mask); at != nil {
			d := description{holding, cell[at[2]:at[3]], cell[at[6]:]}
			if strings.EqualFold(cell[at[4]:at[5]], "without") {
				d.form = lacking
			}
			return d
		}
	}
	if at := nounLiteral().FindStringSubmatchIndex(mask); at != nil {
		return description{labelled, cell[at[2]:at[3]], cell[at[4]:]}
	}
	return description{}
}

// argument writes the described value as an argument of c, if c has the parameter that it names.
func (ch *chooser) argument(d description, c *callable) (input string, found bool) {
	param, kind := ch.parameter(d, c)
	value := ""
	switch {
	case param == nil:
	case d.form == labelled:
		value = spansAsText(d.given)
	case d.form == emptied && kind == cases.String && isPlace(*param):
		// An empty file is not an empty path.
	case d.form == emptied:
		value = emptyLiteral(kind)
	case kind == cases.Map:
		value = ch.entries(d, c)
	case d.form == holding && kind == cases.String && onlyLiteral().MatchString(masked(d.given)):
		// One line of a document may count only in its section, so a document must be given in lines of its own.
		if singleLine().MatchString(param.Name) || runningText().MatchString(param.Name) && strings.Contains(d.given, `\n`) {
			value = asString(d.given)
		}
	}
	if value == "" {
		return "", false
	}
	return param.Name + "=" + value, true
}

// parameter is the only one of c's that the noun names, and the kind of value that is meant for it.
func (ch *chooser) parameter(d description, c *callable) (param *cases.Param, kind cases.Kind) {
	if d.form == undescribed {
		return nil, kind
	}
	said, kind := subjectOf(d.noun)
	for i, p := range c.Params {
		if own, _ := subjectOf(p.Name); own != said || said == "" && d.form == labelled {
			continue
		}
		if param != nil {
			return nil, kind
		}
		param = &c.Params[i]
	}
	if param != nil && kind == cases.Any {
		kind = ch.scope.api.Main(param.Type).Kind
	}
	return param, kind
}

// subjectOf is what a name is about, which is the same for "Page", "page text" and page_content, and the kind that it says.
func subjectOf(name string) (stems string, kind cases.Kind) {
	for _, word := range words.SplitNames(name) {
		switch {
		case kindNamed(word) != cases.Any:
			kind = kindNamed(word)
		case !text.OneOf(word, "text content contents"):
			stems += design.Stem(word) + " "
		}
	}
	return stems, kind
}

func emptyLiteral(kind cases.Kind) string {
	return map[cases.Kind]string{cases.String: `""`, cases.List: "[]", cases.Map: "{}"}[kind]
}

// asString is a quoted string as it stands, and the text of a code span in quotes.
func asString(literal string) string {
	span := strings.Trim(literal, "`")
	if _, length := stringAt(span); length == len(span) {
		return span
	}
	return strconv.Quote(unescape(span, false))
}

// entries writes a map that has, or lacks, some keys. Right code may need
// other keys too, so c's own documentation must say that these are what it reads.
func (ch *chooser) entries(d description, c *callable) string {
	given := plain(d.given)
	if d.form == lacking && mentions(c.Doc, given) {
		return "{}"
	}
	args, err := ch.binder.arguments(given)
	if err != nil || d.form == lacking {
		return ""
	}
	entries := cases.Value{Form: cases.Collection, Type: cases.Of(cases.Map)}
	for _, arg := range args {
		if !mentions(c.Doc, arg.Keyword) {
			return ""
		}
		entries.Keys, entries.Items = append(entries.Keys, cases.Text(arg.Keyword)), append(entries.Items, arg)
	}
	return entries.String()
}

// mentions reports whether some words hold a name, whole.
func mentions(doc, name string) bool {
	return name != "" && strings.Contains(doc, name) && slices.Contains(plainName().FindAllString(doc, -1), name)
}

var plainName = text.Pattern(`\w+`)

// tooLittle refuses a case that gives only a part of a text to a function that judges the whole.
func (d description) tooLittle(c *callable, read cases.Case) error {
	isJudge := opensWith(c.Name, "validate", "check", "verify", "lint", "audit", "review") || text.ContainsFold(c.Name, "valid")
	if d.form == holding && isJudge && read.Failure == nil {
		return errors.New("the row gives only a part of the input")
	}
	return nil
}
