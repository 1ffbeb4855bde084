package resolve

import (
	"slices"
	"strings"
	"unicode/utf8"

	"redline/core/testgen/cases"
)

// convert is coerce for a value that its author insists on, which is marked if it does not fit.
func (b *binder) convert(v cases.Value, t cases.Type) cases.Value {
	v, fits := b.coerce(v, t)
	v.Mistyped = !fits
	return v
}

// coerce reads a value as a declared type, and reports whether it is one: a
// string becomes a path, a bare word a member of an enumeration.
func (b *binder) coerce(v cases.Value, declared cases.Type) (cases.Value, bool) {
	types := b.scope.api.Alternatives(declared)
	if at := slices.IndexFunc(types, func(t cases.Type) bool { return t.Kind == v.Type.Kind }); at > 0 {
		types[0], types[at] = types[at], types[0]
	}
	// A collection tries only the first few alternatives, since each may unfold all of it.
	if depth := depthOf(v); depth > 0 {
		types = types[:min(len(types), max(1, 4-depth))]
	}
	for _, t := range types {
		if coerced, fits := b.coerceTo(v, t); fits {
			coerced.As = t
			return coerced, true
		}
	}
	return v, false
}

func depthOf(v cases.Value) (depth int) {
	for _, item := range v.Items {
		depth = max(depth, 1+depthOf(item))
	}
	return depth
}

func (b *binder) coerceTo(v cases.Value, t cases.Type) (cases.Value, bool) {
	class := b.scope.classOf(t)
	switch {
	case t.Kind == cases.Any:
		return v, true
	case v.Is(cases.Null):
		return v, t.Kind == cases.Null || t.Nullable
	case t.Kind == cases.Choice:
		return choice(v, t)
	case class != nil && class.Members != nil && (v.Form == cases.Word || v.Form == cases.Literal):
		return b.enumMember(class, v)
	case v.Form == cases.Word:
		return b.constantOf(t, v)
	case v.Form == cases.Literal:
		return b.coerceLiteral(v, t)
	case v.Form == cases.Product && v.Items[0].Form == cases.Literal:
		of, fits := b.coerce(*v.Of, t)
		v.Of = &of
		return v, fits && of.IsWritten()
	case v.Form != cases.Collection:
		return v, b.scope.assignable(b.scope.api.Main(v.Type), t)
	case v.Is(cases.Map) && class != nil && class.Record:
		return b.coerceRecord(v, class)
	case v.Type.Kind == t.Kind,
		v.Is(cases.Map) && class == nil && t.Kind == cases.Named && mayBeMap(t.Name),
		!v.Is(cases.Map) && t.Open && t.Kind != cases.Bytes:
		return b.coerceItems(v, t)
	}
	return v, false
}

func (b *binder) coerceLiteral(v cases.Value, t cases.Type) (cases.Value, bool) {
	switch {
	case t.Kind == cases.Named && slices.Contains(b.scope.api.Wrappers[t.Name], v.Type.Kind):
		return cases.Value{Form: cases.Library, Type: t, Text: t.Name, Items: []cases.Value{v}}, true
	case v.Is(cases.String):
		return v, t.Kind == cases.String || t.Kind == cases.Bytes && t.Open || t.Character && utf8.RuneCountInString(v.Text) == 1
	}
	return v, b.scope.assignable(v.Type, t)
}

// spells reports whether a literal in a design's code is this value.
func spells(written string, v cases.Value) bool {
	if inside, length := stringAt(written); length > 0 {
		return v.Is(cases.String) && v.Text == inside
	}
	return v.Form == cases.Literal && !v.Is(cases.String) && strings.EqualFold(written, v.Text)
}

func choice(v cases.Value, t cases.Type) (cases.Value, bool) {
	if v.Form == cases.Word {
		v = cases.Text(v.Text)
	}
	if !v.IsWritten() {
		return v, v.Type.Kind != cases.Named || v.Type.Name == t.Alias
	}
	return v, slices.ContainsFunc(t.Options, func(option string) bool { return spells(option, v) })
}

func (b *binder) enumMember(class *cases.Class, v cases.Value) (cases.Value, bool) {
	// A member's value comes first, since one member may be named as another's value is spelled.
	at := slices.IndexFunc(class.Members, func(m cases.Member) bool { return m.Value != "" && spells(m.Value, v) })
	if at < 0 {
		at = slices.IndexFunc(class.Members, func(m cases.Member) bool { return strings.EqualFold(m.Name, v.Text) })
	}
	if at < 0 || !b.scope.placed(class.Name) {
		return v, false
	}
	return cases.Value{Form: cases.EnumMember, Type: className(class.Name).Type, Text: class.Members[at].Name}, true
}

// constantOf reads a word such as HIGH as the constant High or LevelHigh of the type Level.
func (b *binder) constantOf(t cases.Type, v cases.Value) (cases.Value, bool) {
	title := strings.ToUpper(v.Text[:1]) + strings.ToLower(v.Text[1:])
	for _, name := range []string{title, t.Alias + title} {
		if own := b.scope.constants[name]; t.Alias != "" && own.Name == t.Alias && b.scope.placed(name) {
			return cases.Value{Form: cases.Declared, Text: name, Type: own}, true
		}
	}
	return v, false
}

func (b *binder) coerceRecord(v cases.Value, class *cases.Class) (cases.Value, bool) {
	record := cases.Value{Form: cases.Record, Type: className(class.Name).Type}
	for i, key := range v.Keys {
		field, found := fieldOf(class, key.Text)
		item, fits := b.coerce(v.Items[i], field.Type)
		if !found || !fits {
			return v, false
		}
		record.Keys, record.Items = append(record.Keys, cases.Text(field.Name)), append(record.Items, item)
	}
	return record, distinct(record.Keys)
}

func distinct(keys []cases.Value) bool {
	seen := map[string]bool{}
	for _, key := range keys {
		seen[key.String()] = true
	}
	return len(seen) == len(keys)
}

func (b *binder) coerceItems(v cases.Value, t cases.Type) (cases.Value, bool) {
	fixed := t.Kind == cases.Tuple && len(t.Args) > 0 && !t.Repeated
	if fixed && len(v.Items) != len(t.Args) {
		return v, false
	}
	coerced := v
	coerced.Keys, coerced.Items = slices.Clone(v.Keys), slices.Clone(v.Items)
	for i, item := range v.Items {
		itemType, keyFits := t.Arg(0), true
		if fixed {
			itemType = t.Arg(i)
		}
		if v.Keys != nil {
			itemType = t.Arg(1)
			coerced.Keys[i], keyFits = b.coerceKey(v.Keys[i], t.Arg(0))
		}
		var fits bool
		coerced.Items[i], fits = b.coerce(item, itemType)
		if !fits || !keyFits {
			return v, false
		}
	}
	return coerced, distinct(coerced.Keys)
}

// coerceKey takes a bare word for a string, unless the type explains it.
func (b *binder) coerceKey(key cases.Value, t cases.Type) (cases.Value, bool) {
	coerced, fits := b.coerce(key, t)
	if coerced.Form == cases.Word && !isEllipsis(key) {
		return b.coerce(cases.Text(key.Text), t)
	}
	return coerced, fits
}

func isEllipsis(v cases.Value) bool { return v.Form == cases.Word && v.Text == "..." }

// wanted reads an expected value as a type. An object that leaves out a field
// cannot be compared whole, since the row does not say what that field holds.
func (b *binder) wanted(v cases.Value, t cases.Type) (cases.Value, bool) {
	v, fits := b.coerce(v, t)
	for part := range v.Walk() {
		if part.Form == cases.Record && len(part.Keys) < len(b.scope.classes[part.Type.Name].Fields) {
			return v, false
		}
	}
	return v, fits && known(v) == nil
}
