package resolve

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/scan"
)

// Limits on one cell or typed line, which keep the time for a row constant.
const (
	maxCell  = 2000
	maxDepth = 20
	maxCount = 10_000_000
)

// parser reads the small part of a language that a test needs: literals, the design's own
// names, calls to them, fields and comparisons. Nothing else gets through. It takes the
// spellings of every target, since a design's rows seldom keep to one.
type parser struct {
	scope  *scope
	binder *binder
	rest   string
	result *subject               // what the name "result" means, if anything
	locals map[string]cases.Value // the variables that earlier steps have set
	depth  int
	tested bool // it has read a call to the design's code, or the result of one
}

// parser starts on some text.
func (b *binder) parser(text string) parser { return parser{scope: b.scope, binder: b, rest: text} }

// arguments reads text that is a call's arguments without their brackets.
func (b *binder) arguments(text string) ([]cases.Value, error) {
	p := b.parser(text)
	return p.arguments("")
}

var (
	numeral = text.Pattern(`^[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(\d+(_\d+)*(\.\d+)?|\.\d+)([eE][-+]?\d+)?)`)
	// keyword also takes the ways people write one: "limit: 3", `text "a"`.
	keyword = text.Pattern(`^([A-Za-z_]\w*)(?:\s*=(?:[^=]|$)|:[^/]| +["\d])`)
	// composite opens a literal that is written after its type: []string{"a"}.
	composite = text.Pattern(`^(?:\[\]|map\[\w+\])[\w.*\[\]]*\w\{`)
)

func (p *parser) eat(token string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(p.rest), token)
	if found {
		p.rest = rest
	}
	return found
}

func (p *parser) name() string {
	p.rest = strings.TrimSpace(p.rest)
	name := scan.Identifier(p.rest)
	p.rest = p.rest[len(name):]
	return name
}

func (p *parser) done() bool { return strings.TrimSpace(p.rest) == "" }

func (p *parser) stuck() error {
	if p.done() {
		return errors.New("it ends too soon")
	}
	return fmt.Errorf("cannot read %s", text.Shorten(strings.TrimSpace(p.rest), 30))
}

func (p *parser) expression() (cases.Value, error) {
	p.depth++
	defer func() { p.depth-- }()
	v, err := p.primary()
	for links := 0; err == nil; links++ {
		switch {
		case links > maxDepth:
			err = errTooDeep
		case strings.HasPrefix(p.rest, ".") && scan.Identifier(p.rest[1:]) != "":
			p.eat(".")
			v, err = p.member(v, p.name())
		case !v.IsWritten() && v.Form != cases.Word && strings.HasPrefix(p.rest, "["):
			v, err = p.index(v)
		case v.IsWritten() && p.eat("*"):
			v, err = p.product(v)
		default:
			return v, nil
		}
	}
	return v, err
}

var errTooDeep = errors.New("it is nested too deeply")

func (p *parser) index(of cases.Value) (cases.Value, error) {
	p.eat("[")
	key, err := p.expression()
	if err == nil && !p.eat("]") {
		err = p.stuck()
	}
	return p.binder.item(of, key), err
}

// product reads the rest of `"a" * 100` or `5 * time.Second`.
func (p *parser) product(of cases.Value) (cases.Value, error) {
	by, err := p.primary()
	v := cases.Value{Form: cases.Product, Type: of.Type, Of: &of, Items: []cases.Value{by}}
	if err == nil && of.Is(cases.Int) && by.Form == cases.Declared {
		v.Type = by.Type
		return v, nil
	}
	n, _ := strconv.Atoi(by.Text)
	repeatable := of.Is(cases.String) || of.Is(cases.List) || of.Is(cases.Bytes) || of.Is(cases.Int)
	if err != nil || !by.Is(cases.Int) || n < 1 || n > maxCount || !repeatable {
		return v, errors.New("only a string, a list or a number can be multiplied, by a small count")
	}
	return v, nil
}

func (p *parser) primary() (cases.Value, error) {
	if p.depth > maxDepth {
		return cases.Value{}, errTooDeep
	}
	if p.eat("−") { // the minus sign of typeset text
		p.rest = "-" + p.rest
	}
	p.rest = strings.TrimSpace(p.rest)
	if p.rest != "" && strings.IndexByte("+-.0123456789", p.rest[0]) >= 0 && numeral().MatchString(p.rest) {
		return p.number()
	}
	if v, found, err := p.string(); found {
		return v, err
	}
	switch {
	case p.eat("[]byte("):
		v, found, err := p.string()
		if !found || !p.eat(")") {
			return v, p.stuck()
		}
		v.Type = cases.Of(cases.Bytes)
		return v, err
	case (strings.HasPrefix(p.rest, "[]") || strings.HasPrefix(p.rest, "map[")) && composite().MatchString(p.rest):
		kind := cases.List
		if p.rest[0] == 'm' {
			kind = cases.Map
		}
		_, p.rest, _ = strings.Cut(p.rest, "{")
		return p.collection(kind, "}")
	case p.eat("["):
		return p.collection(cases.List, "]")
	case p.eat("("):
		return p.collection(cases.Tuple, ")")
	case p.eat("{"):
		return p.collection(cases.Map, "}")
	case p.eat("..."):
		return cases.Value{Form: cases.Word, Text: "..."}, nil
	}
	_ = p.eat("await ") || p.eat("&")
	if rest, isNew := strings.CutPrefix(p.rest, "new "); isNew && strings.HasPrefix(rest[len(scan.Identifier(rest)):], "(") {
		p.rest = rest
	}
	if name := p.name(); name != "" {
		return p.named(name)
	}
	return cases.Value{}, p.stuck()
}

func (p *parser) number() (cases.Value, error) {
	number := numeral().FindString(p.rest)
	p.rest = p.rest[len(number):]
	v := cases.Value{Form: cases.Literal, Type: cases.Of(cases.Int), Text: strings.TrimPrefix(number, "+")}
	digits := strings.TrimLeft(number, "+-")
	switch {
	case strings.ContainsAny(digits, "xXoObB"):
		return v, nil
	case len(digits) > 1 && digits[0] == '0' && !strings.ContainsAny(digits[1:2], ".eE"):
		return v, fmt.Errorf("%s is not a number in every language; drop the zero or put it in quotes", number)
	case strings.ContainsAny(digits, ".eE"):
		v.Type = cases.Of(cases.Float)
		if math.IsInf(v.Float(), 0) {
			return v, fmt.Errorf("%s is too large for a float", number)
		}
	}
	return v, nil
}

func (p *parser) string() (v cases.Value, found bool, err error) {
	prefix := ""
	if strings.HasPrefix(p.rest, "r") || strings.HasPrefix(p.rest, "b") {
		prefix = p.rest[:1]
	}
	inside, length := stringAt(p.rest[len(prefix):])
	if length == 0 {
		return v, false, nil
	}
	p.rest = p.rest[len(prefix)+length:]
	if prefix == "r" {
		return cases.Text(strings.ToValidUTF8(inside, "\ufffd")), true, nil
	}
	v = cases.Text(unescape(inside, prefix == "b" || p.scope.api.ByteText))
	if prefix == "b" {
		v.Type = cases.Of(cases.Bytes)
	}
	if strings.Contains(inside, `\`) && oddEscape().MatchString(inside) {
		err = errors.New("a string has an escape that languages read differently; write the character itself")
	}
	return v, true, err
}

func (p *parser) collection(kind cases.Kind, closing string) (cases.Value, error) {
	var keys, items []cases.Value
	comma := false
	for !p.eat(closing) {
		if len(items) > 0 && !comma {
			return cases.Value{}, p.stuck()
		}
		item, err := p.expression()
		if err == nil && kind == cases.Map && p.eat(":") {
			keys = append(keys, item)
			item, err = p.expression()
		}
		if err != nil {
			return cases.Value{}, err
		}
		items, comma = append(items, item), p.eat(",")
	}
	switch {
	case kind == cases.Tuple && len(items) == 1 && !comma:
		return items[0], nil
	case kind == cases.Map && len(keys) == 0 && len(items) > 0:
		kind = cases.Set
	case kind == cases.Map && len(keys) != len(items):
		return cases.Value{}, errors.New("a key in the braces has no value")
	}
	return cases.Value{Form: cases.Collection, Type: cases.Of(kind), Keys: keys, Items: items}, nil
}

// arguments reads up to a closing bracket, or to the end if closing is "".
func (p *parser) arguments(closing string) ([]cases.Value, error) {
	var args []cases.Value
	for separated := true; ; separated = p.eat(",") || closing == "" && (p.eat(";") || p.eat("and ") || p.eat("with ")) {
		if closing == "" && p.done() || closing != "" && p.eat(closing) {
			return args, nil
		}
		if !separated {
			return nil, p.stuck()
		}
		name := ""
		p.rest = strings.TrimSpace(p.rest)
		if scan.Identifier(p.rest) != "" && keyword().MatchString(p.rest) {
			name = p.name()
			_ = p.eat("=") || p.eat(":")
		}
		arg, err := p.expression()
		if err != nil {
			return nil, err
		}
		arg.Keyword = name
		args = append(args, arg)
	}
}
