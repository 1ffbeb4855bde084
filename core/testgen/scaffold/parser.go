package scaffold

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// Limits on one cell or typed line, which keep the time for a row constant.
const (
	maxCell  = 2000
	maxDepth = 20
)

// parser reads the small part of Python that a test needs: literals, the
// design's own names, calls to them, fields and comparisons. Nothing else gets through.
type parser struct {
	*scope
	rest   string
	result *value           // what the name "result" means, if anything
	locals map[string]value // the variables that earlier steps have set
	depth  int
	tested bool // it has read a call to the design's code, or the result of one
}

var (
	identifier = text.Pattern(`^[A-Za-z_]\w*`)
	numeral    = text.Pattern(`^[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(\d+(_\d+)*(\.\d+)?|\.\d+)([eE][-+]?\d+)?)`)
	operator   = text.Pattern(`^(==|!=|<=|>=|<|>|not in\b|in\b|is not\b|is\b)`)
	// keyword also takes the ways people write one: "limit: 3", `text "a"`.
	keyword = text.Pattern(`^([A-Za-z_]\w*)(?:\s*=(?:[^=]|$)|:[^/]| +["\d])`)
)

func (p *parser) next(token func() string) string {
	p.rest = strings.TrimSpace(p.rest)
	found := token()
	p.rest = p.rest[len(found):]
	return found
}

func (p *parser) eat(token string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(p.rest), token)
	if found {
		p.rest = rest
	}
	return found
}

func (p *parser) name() string {
	return p.next(func() string { return identifier().FindString(p.rest) })
}

func (p *parser) done() bool { return strings.TrimSpace(p.rest) == "" }

func (p *parser) stuck() error {
	if p.done() {
		return errors.New("it ends too soon")
	}
	return fmt.Errorf("cannot read %s", shorten(strings.TrimSpace(p.rest), 30))
}

// condition reads what can follow "assert", to the end of the text.
func (p *parser) condition() (string, error) {
	var out strings.Builder
	for {
		if p.eat("not ") {
			out.WriteString("not ")
		}
		v, err := p.expression()
		if err == nil {
			err = v.known()
		}
		if err != nil {
			return "", err
		}
		out.WriteString(v.code)
		joint := p.next(func() string { return operator().FindString(p.rest) })
		switch {
		case joint != "":
			out.WriteString(" " + joint + " ")
		case p.eat("and "):
			out.WriteString(" and ")
		case p.done():
			return out.String(), nil
		default:
			return "", p.stuck()
		}
	}
}

func (p *parser) expression() (value, error) {
	if p.depth++; p.depth > maxDepth {
		return value{}, errors.New("it is nested too deeply")
	}
	defer func() { p.depth-- }()
	v, err := p.primary()
	for err == nil {
		switch {
		case strings.HasPrefix(p.rest, ".") && identifier().MatchString(p.rest[1:]):
			p.eat(".")
			v, err = p.member(v, p.name())
		case !v.literal && v.kind != word && strings.HasPrefix(p.rest, "["):
			v, err = p.index(v)
		case v.literal && p.eat("*"):
			v, err = p.repeat(v)
		default:
			return v, nil
		}
	}
	return v, err
}

func (p *parser) index(v value) (value, error) {
	p.eat("[")
	key, err := p.expression()
	if err == nil && !p.eat("]") {
		err = p.stuck()
	}
	return value{code: v.code + "[" + key.code + "]", items: []value{key}}, err
}

// repeat reads the count in `"a" * 100`.
func (p *parser) repeat(v value) (value, error) {
	count, err := p.primary()
	if n, _ := strconv.Atoi(count.code); err != nil || n < 1 || n > 10_000_000 || !slices.Contains([]string{"str", "list", "bytes", "int"}, v.kind) {
		return v, errors.New("only a string, a list or a number can be multiplied, by a small count")
	}
	return value{code: v.code + " * " + count.code, kind: v.kind, items: v.items}, nil
}

func (p *parser) primary() (value, error) {
	if p.eat("−") { // the minus sign of typeset text
		p.rest = "-" + p.rest
	}
	if number := p.next(func() string { return numeral().FindString(p.rest) }); number != "" {
		return numberValue(number)
	}
	if v, found := p.string(); found {
		return v, nil
	}
	switch {
	case p.eat("["):
		return p.container("list", "]")
	case p.eat("("):
		return p.container("tuple", ")")
	case p.eat("{"):
		return p.container("dict", "}")
	case p.eat("..."):
		return value{code: "...", kind: word, text: "..."}, nil
	}
	p.eat("await ")
	if name := p.name(); name != "" {
		return p.named(name)
	}
	return value{}, p.stuck()
}

func numberValue(number string) (value, error) {
	v := value{code: number, kind: "int", literal: true}
	digits := strings.TrimLeft(number, "+-")
	switch {
	case strings.ContainsAny(digits, "xXoObB"):
	case strings.ContainsAny(digits, ".eE"):
		v.kind = "float"
	case len(digits) > 1 && digits[0] == '0':
		return v, fmt.Errorf("%s is not a Python number; drop the zero or put it in quotes", number)
	}
	return v, nil
}

func (p *parser) string() (value, bool) {
	prefix := ""
	if strings.HasPrefix(p.rest, "r") || strings.HasPrefix(p.rest, "b") {
		prefix = p.rest[:1]
	}
	inside, length := stringAt(p.rest[len(prefix):])
	if length == 0 {
		return value{}, false
	}
	p.rest = p.rest[len(prefix)+length:]
	if prefix != "r" {
		inside = unescape(inside)
	}
	if prefix != "b" {
		return str(inside), true
	}
	code := []byte(`b"`)
	for _, r := range inside {
		if r < ' ' || r > '~' || r == '"' || r == '\\' {
			code = fmt.Appendf(code, `\x%02x`, byte(r))
		} else {
			code = append(code, byte(r))
		}
	}
	return value{code: string(code) + `"`, kind: "bytes", literal: true}, true
}

func (p *parser) container(kind, closing string) (value, error) {
	var keys, items []value
	comma := false
	for !p.eat(closing) {
		if len(items) > 0 && !comma {
			return value{}, p.stuck()
		}
		item, err := p.expression()
		if err == nil && kind == "dict" && p.eat(":") {
			keys = append(keys, item)
			item, err = p.expression()
		}
		if err != nil {
			return value{}, err
		}
		items, comma = append(items, item), p.eat(",")
	}
	switch {
	case kind == "tuple" && len(items) == 1 && !comma:
		return items[0], nil
	case kind == "dict" && len(keys) == 0 && len(items) > 0:
		kind = "set"
	case kind == "dict" && len(keys) != len(items):
		return value{}, errors.New("a key of the dict has no value")
	}
	return container(kind, keys, items), nil
}

// argument is a value, with its parameter's name if that was given.
type argument struct {
	name string
	value
}

// arguments reads up to a closing bracket, or to the end if closing is "".
func (p *parser) arguments(closing string) ([]argument, error) {
	var args []argument
	for separated := true; ; separated = p.eat(",") || closing == "" && (p.eat(";") || p.eat("and ") || p.eat("with ")) {
		if closing == "" && p.done() || closing != "" && p.eat(closing) {
			return args, nil
		}
		if !separated {
			return nil, p.stuck()
		}
		var arg argument
		p.rest = strings.TrimSpace(p.rest)
		if keyword().MatchString(p.rest) {
			arg.name = p.name()
			_ = p.eat("=") || p.eat(":")
		}
		var err error
		if arg.value, err = p.expression(); err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
}

func shorten(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}
