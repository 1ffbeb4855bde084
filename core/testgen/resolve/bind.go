package resolve

import (
	"cmp"
	"errors"
	"fmt"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

// binder fits values to the types that the design declares for parameters, fields and results.
type binder struct {
	scope *scope
}

// usable says why no test can call c, or is nil.
func (c *callable) usable() error {
	switch {
	case c.unplaced:
		return fmt.Errorf("the design does not say which file holds %s; put a comment with the path above its signature", c.Name)
	case c.Refusal != "":
		return errors.New(c.Refusal)
	}
	return nil
}

// bind matches arguments to parameters. typed says whether each argument is of its parameter's type.
func (b *binder) bind(c *callable, args []cases.Value) (call cases.Value, typed bool, err error) {
	if err := c.usable(); err != nil {
		return call, false, err
	}
	if c.TakesContext && len(args) > 0 && (args[0].Text == "ctx" && args[0].Form == cases.Word || args[0].Type.Name == "context.Context") {
		args = args[1:]
	}
	given, typed, keywords := map[string]bool{}, true, false
	bound := make([]cases.Value, len(args))
	for i, arg := range args {
		position := b.position(c, i, arg.Keyword)
		if position < 0 || keywords && arg.Keyword == "" {
			return call, false, c.doesNotTake(arg)
		}
		param := c.Params[position]
		name := cmp.Or(arg.Keyword, param.Name)
		if given[name] && !param.Rest {
			return call, false, c.doesNotTake(arg)
		}
		v := b.convert(arg, param.Type)
		if err := known(v); err != nil {
			return call, false, err
		}
		v.Position, v.Keyword = position, arg.Keyword
		given[name], bound[i], typed, keywords = true, v, typed && !v.Mistyped, arg.Keyword != ""
	}
	for _, param := range c.Params {
		if param.Required() && !given[param.Name] {
			return call, false, fmt.Errorf("%s needs a value for %s", c.Name, param.Name)
		}
	}
	call = cases.Value{Form: cases.Call, Text: c.Name, Type: c.Returns, Callee: c.Function, Of: c.object, Items: bound}
	if t := b.scope.api.Main(c.Returns); t.Kind == cases.Stream { // a target drains it
		call.Type = cases.Of(cases.List, t.Arg(0))
	}
	return call, typed, nil
}

func (c *callable) doesNotTake(arg cases.Value) error {
	return fmt.Errorf("%s does not take %s", cmp.Or(c.Signature, c.Name), cmp.Or(arg.Keyword, text.Shorten(arg.String(), 60)))
}

// position is the index of the parameter that takes the argument with this place or name, or -1.
func (b *binder) position(c *callable, place int, name string) int {
	for i, p := range c.Params {
		byPlace := name == "" && !p.KeywordOnly && !p.RestNamed && (p.Rest || i == place)
		byName := name != "" && b.scope.api.IsName(name) && (p.RestNamed || p.Name == name && !p.PositionalOnly && !p.Rest)
		if byPlace || byName {
			return i
		}
	}
	return -1
}

// known fails if the value still holds a bare word.
func known(v cases.Value) error {
	for part := range v.Walk() {
		if part.Form == cases.Word {
			return fmt.Errorf("%s is not a literal or a name from the design; put text in quotes", part.Text)
		}
	}
	return nil
}
