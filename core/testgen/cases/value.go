package cases

import (
	"iter"
	"strconv"
	"strings"
)

// Form is what sort of expression a Value is.
type Form uint8

// The forms. Text is a checked number, the content of a string, or a checked name.
const (
	Nothing    Form = iota
	Literal         // of Type's kind; Text is "true", "false", "undefined" or "" where it is no number or string
	Collection      // Items, and Keys for a Map
	Record          // an object of the class Type.Name, with Keys and Items
	Word            // a bare name that means nothing until a type explains it; never in a Case
	Declared        // a constant, by its name
	TypeName        // a class or a basic type, as Type
	EnumMember      // Text of the enumeration Type.Name
	Variable        // the result, what was caught, or what a step made
	Field           // Text of Of
	Index           // Items[0] of Of
	Call            // Callee with Items, on Of if it is a method
	Library         // the call Text, outside the design, with Items, on Of if it is a method
	Product         // Of times Items[0]
)

// The names of the variables that every test may have.
const (
	Result = "result"
	Caught = "caught"
)

// The Library calls that the resolver itself makes.
const (
	Length = "len"
	Import = "import"
)

// Value is an expression.
type Value struct {
	Form   Form
	Type   Type
	Text   string
	Of     *Value
	Keys   []Value
	Items  []Value
	Callee *Function

	// As is the declared type that it was read as, and Mistyped says that it fits none.
	As       Type
	Mistyped bool
	// Of an argument: its parameter's index, and the name by which the row gave it, if any.
	Position int
	Keyword  string
}

// Text makes a string literal.
func Text(s string) Value { return Value{Form: Literal, Type: Of(String), Text: s} }

// Number makes an integer literal.
func Number(n int) Value { return Value{Form: Literal, Type: Of(Int), Text: strconv.Itoa(n)} }

// Len is the length of v.
func Len(v Value) Value { return Value{Form: Library, Type: Of(Int), Text: Length, Items: []Value{v}} }

// Is reports whether v is written out as a value of the kind.
func (v Value) Is(kind Kind) bool {
	return (v.Form == Literal || v.Form == Collection) && v.Type.Kind == kind
}

// IsWritten reports whether v is written out, rather than named or computed.
func (v Value) IsWritten() bool { return v.Form == Literal || v.Form == Collection || v.Form == Record }

// Walk yields v and every value inside it.
func (v Value) Walk() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.walk(yield) }
}

func (v *Value) walk(yield func(Value) bool) bool {
	if !yield(*v) || v.Of != nil && !v.Of.walk(yield) {
		return false
	}
	for _, parts := range [][]Value{v.Keys, v.Items} {
		for i := range parts {
			if !parts[i].walk(yield) {
				return false
			}
		}
	}
	return true
}

// Has reports whether v or a value inside it has the form.
func (v Value) Has(form Form) bool {
	for part := range v.Walk() {
		if part.Form == form {
			return true
		}
	}
	return false
}

// String is the same for two values that mean the same.
func (v Value) String() string { return v.Show(Words{"true", "false", "null"}) }

// Show writes the value as a person would type it for the resolver.
func (v Value) Show(w Words) string {
	switch v.Form {
	case Literal:
		return v.showLiteral(w)
	case Collection, Record:
		switch {
		case v.Is(List):
			return "[" + v.showItems(w) + "]"
		case v.Is(Tuple) && len(v.Items) == 1:
			return "(" + v.showItems(w) + ",)"
		case v.Is(Tuple):
			return "(" + v.showItems(w) + ")"
		case v.Form == Record && v.As.Kind == Any: // nothing else says what it is
			return v.Type.Name + "{" + v.showItems(w) + "}"
		}
		return "{" + v.showItems(w) + "}"
	case EnumMember:
		return v.Type.Name + "." + v.Text
	case Field:
		return v.Of.Show(w) + "." + v.Text
	case Index:
		return v.Of.Show(w) + "[" + v.showItems(w) + "]"
	case Call, Library:
		if strings.Contains(v.Text, ".") { // a wrapper that only a bare literal can ask for
			return v.showItems(w)
		}
		if v.Of != nil {
			return v.Of.Show(w) + "." + v.Text + "(" + v.showItems(w) + ")"
		}
		return v.Text + "(" + v.showItems(w) + ")"
	case Product:
		return v.Of.Show(w) + " * " + v.showItems(w)
	}
	return v.Text
}

func (v Value) showLiteral(w Words) string {
	switch {
	case v.Is(String):
		return strconv.Quote(v.Text)
	case v.Is(Bytes):
		return "b" + QuoteBytes(v.Text)
	case v.Text == "true":
		return w.True
	case v.Text == "false":
		return w.False
	case v.Text == "":
		return w.Null
	}
	return v.Text
}

func (v Value) showItems(w Words) string {
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		parts[i] = item.Show(w)
		if v.Keys != nil {
			parts[i] = v.Keys[i].Show(w) + ": " + parts[i]
		} else if item.Keyword != "" {
			parts[i] = item.Keyword + "=" + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

// QuoteBytes writes bytes in quotes, with \x escapes for all but plain ASCII.
func QuoteBytes(s string) string {
	const digits = "0123456789abcdef"
	quoted := []byte{'"'}
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			quoted = append(quoted, '\\', 'x', digits[b>>4], digits[b&15])
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
