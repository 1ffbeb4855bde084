package scaffold

import (
	"slices"
	"strings"

	"redline/core/testgen/design"
)

// pyType is one alternative of an annotation, under the name of the builtin
// that stands for it: Sequence[str] is a list. The name is "" for any type.
type pyType struct {
	name string
	args []string
	open bool // it is an interface, which a tuple or a set meets as well as a list
}

func (t pyType) arg(i int) string {
	if i < len(t.args) {
		return t.args[i]
	}
	return ""
}

// maxAlternatives bounds the unfolding of aliases, which may refer to themselves.
const maxAlternatives = 32

func (s *scope) alternatives(annotation string) []pyType {
	var types []pyType
	pending := []string{annotation}
	for i := 0; i < min(len(pending), maxAlternatives); i++ {
		text := strings.Trim(shorten(pending[i], maxCell), `"' `)
		if parts := design.Split(text, '|'); len(parts) > 1 {
			pending = append(pending, parts...)
			continue
		}
		name, args, _ := strings.Cut(text, "[")
		t := pyType{name: name[strings.LastIndexByte(name, '.')+1:], args: design.Split(strings.TrimSuffix(args, "]"), ',')}
		if alias, found := s.constants[t.name]; found {
			pending = append(pending, alias)
			continue
		}
		switch t.name {
		case "Optional":
			pending = append(pending, t.arg(0), "None")
			continue
		case "Union":
			pending = append(pending, t.args...)
			continue
		case "Annotated", "Required", "NotRequired", "Final":
			pending = append(pending, t.arg(0))
			continue
		case "List", "Dict", "Set", "Tuple":
			t.name = strings.ToLower(t.name)
		case "Sequence", "Collection":
			t.name, t.open = "list", true
		case "Iterable", "Generator":
			t.name, t.open = "Iterator", t.name == "Iterable"
		case "Mapping", "MutableMapping":
			t.name = "dict"
		case "frozenset":
			t.name = "set"
		case "Any", "object", "T":
			t.name = ""
		}
		types = append(types, t)
	}
	return types
}

// mainType is what an annotation says apart from None, or any type if it says several things.
func (s *scope) mainType(annotation string) pyType {
	types := s.alternatives(annotation)
	if len(types) > 1 {
		types = slices.DeleteFunc(types, func(t pyType) bool { return t.name == "None" })
	}
	if len(types) != 1 {
		return pyType{}
	}
	return types[0]
}

func (s *scope) classOf(annotation string) *design.Type { return s.types[s.mainType(annotation).name] }

// coerce reads a value as the annotated type, and reports whether it is one: a
// string becomes a Path, a bare word a member of an enumeration.
func (s *scope) coerce(v value, annotation string) (value, bool) {
	types := s.alternatives(annotation)
	if at := slices.IndexFunc(types, func(t pyType) bool { return t.name == v.kind }); at > 0 {
		types[0], types[at] = types[at], types[0]
	}
	// Only the first few alternatives get a try, since each may unfold the whole value.
	for _, t := range types[:min(len(types), max(1, 4-depthOf(v)))] {
		if coerced, fits := s.coerceTo(v, t); fits {
			return coerced, true
		}
	}
	return v, false
}

func depthOf(v value) (depth int) {
	for _, item := range v.items {
		depth = max(depth, 1+depthOf(item))
	}
	return depth
}

func (s *scope) coerceTo(v value, t pyType) (value, bool) {
	class := s.types[t.name]
	switch {
	case t.name == "" || v.kind == "":
		return v, true
	case t.name == "Literal":
		if v.kind == word {
			v = str(v.text)
		}
		return v, slices.ContainsFunc(t.args, func(arg string) bool { return arg == v.code || arg == "'"+v.text+"'" })
	case class != nil && s.isEnum(class) && (v.kind == word || v.literal):
		return s.enumMember(class, v)
	case v.kind == "str" && t.name == "Path":
		return value{code: "Path(" + v.code + ")", kind: "Path"}, true
	case v.kind == "int" && t.name == "float":
		return v, true
	case (v.kind == "int" || v.kind == "float") && v.literal && t.name == "Decimal":
		return value{code: "Decimal(" + quote(v.code) + ")", kind: "Decimal"}, true
	case !v.literal || len(v.items) == 0 && v.kind == t.name:
		actual := s.mainType(v.kind).name
		return v, actual == t.name || slices.Contains(s.lineage(s.types[actual]), class)
	case v.kind == "dict" && (t.name == "dict" || class != nil && s.inherits(class, "TypedDict") || class == nil && maybeDict(t.name)),
		v.kind == t.name,
		t.open && slices.Contains([]string{"list", "tuple", "set"}, v.kind):
		return s.coerceItems(v, t)
	}
	return v, false
}

func (s *scope) enumMember(class *design.Type, v value) (value, bool) {
	for _, member := range class.Fields {
		if isName(member.Name) && s.homes[class.Name] != "" &&
			(v.text != "" && strings.EqualFold(member.Name, v.text) || member.Default == v.code) {
			return value{code: class.Name + "." + member.Name, kind: class.Name}, true
		}
	}
	return v, false
}

func (s *scope) coerceItems(v value, t pyType) (value, bool) {
	keys, items := slices.Clone(v.keys), slices.Clone(v.items)
	fixed := t.name == "tuple" && len(t.args) > 0 && t.arg(1) != "..."
	if fixed && len(items) != len(t.args) {
		return v, false
	}
	for i := range items {
		annotation := t.arg(0)
		if keys != nil && keys[i].kind == word && keys[i].text != "..." {
			keys[i] = str(keys[i].text)
		}
		if class := s.types[t.name]; class != nil {
			field := s.fieldType(class, keys[i].text)
			if field == nil {
				return v, false
			}
			annotation = *field
		} else if keys != nil {
			annotation = t.arg(1)
		} else if fixed {
			annotation = t.arg(i)
		}
		var fits bool
		if items[i], fits = s.coerce(items[i], annotation); !fits {
			return v, false
		}
	}
	return container(v.kind, keys, items), true
}
