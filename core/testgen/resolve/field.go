package resolve

import (
	"slices"
	"strings"

	"redline/core/testgen/cases"
	"redline/core/testgen/scan"
)

// field is a field of an object, a key of a map, or the length of a list or a string.
func (b *binder) field(of cases.Value, name string) (cases.Value, bool) {
	if of.IsWritten() || of.Form == cases.Word || of.Form == cases.TypeName || name == "" || scan.Identifier(name) != name || strings.HasPrefix(name, "__") {
		return cases.Value{}, false
	}
	v := cases.Value{Form: cases.Field, Of: &of, Text: name}
	t, class := b.scope.api.Main(of.Type), b.scope.classOf(of.Type)
	switch {
	case class != nil:
		field, found := fieldOf(class, name)
		v.Text, v.Type = field.Name, field.Type
		return v, found
	case t.Kind == cases.Map:
		return b.item(of, cases.Text(name)), true
	case t.Kind.IsSized():
		return cases.Len(of), name == "length"
	}
	return v, b.scope.api.IsName(name) && (t.Kind == cases.Any || t.Kind == cases.Named && !mayBeMap(t.Name))
}

// item is of[key], with as much of its type as is known.
func (b *binder) item(of, key cases.Value) cases.Value {
	v := cases.Value{Form: cases.Index, Of: &of, Items: []cases.Value{key}}
	switch t := b.scope.api.Main(of.Type); {
	case t.Kind == cases.List || t.Repeated:
		v.Type = t.Arg(0)
	case t.Kind == cases.Tuple && key.Is(cases.Int) && key.Float() >= 0:
		v.Type = t.Arg(int(min(key.Float(), cases.MaxMembers)))
	case t.Kind == cases.Map:
		v.Type, v.Items[0] = t.Arg(1), b.convert(key, t.Arg(0))
	case key.Is(cases.String) && b.scope.classOf(t) != nil && b.scope.classOf(t).Record:
		if field, found := b.field(of, key.Text); found {
			return field
		}
	}
	return v
}

// mayBeMap reports whether a type that the design does not declare is named
// as typed maps are, so that neither a key nor a field is a safe guess.
func mayBeMap(name string) bool {
	return strings.HasSuffix(name, "State") || strings.HasSuffix(name, "Dict")
}

// fieldOf finds a field by its name, or else by a name that differs only in case and underscores.
func fieldOf(class *cases.Class, name string) (cases.Param, bool) {
	at := slices.IndexFunc(class.Fields, func(f cases.Param) bool { return f.Name == name })
	if at < 0 {
		at = slices.IndexFunc(class.Fields, func(f cases.Param) bool { return alike(f.Name, name) })
	}
	if at < 0 {
		return cases.Param{}, false
	}
	return class.Fields[at], true
}

// inFull is the name of the only field that starts with a word, as closest_match does with "closest", or "".
func inFull(class *cases.Class, word string) (name string) {
	for _, field := range class.Fields {
		if !opensWith(field.Name, strings.ToLower(word)) {
			continue
		}
		if name != "" {
			return ""
		}
		name = field.Name
	}
	return name
}

func alike(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", "")) && strings.HasPrefix(a, "_") == strings.HasPrefix(b, "_")
}
