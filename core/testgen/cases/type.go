package cases

// Kind is what sort of type a Type is.
type Kind uint8

// The kinds.
const (
	Any Kind = iota
	Null
	Bool
	Int
	Float
	String
	Bytes
	List
	Tuple
	Set
	Map
	Stream // does nothing until it is drained
	Union
	Choice // one of some literals
	Named  // a class, an alias or a type from elsewhere
)

// Type is a declared type. The zero value is any type.
type Type struct {
	Kind    Kind
	Name    string   // of a Named type, or a language's own name for a basic one, such as int64
	Alias   string   // the declared name through which it was reached
	Args    []Type   // elements, key and value, or alternatives
	Options []string // of a Choice: each literal as written

	Open      bool // any collection can be written for it, or for Bytes a string
	Repeated  bool // a Tuple of any length
	Nullable  bool
	Pointer   bool
	Character bool // an Int for which a character can be written
}

// Of makes a type from its kind and arguments.
func Of(kind Kind, args ...Type) Type { return Type{Kind: kind, Args: args} }

// Arg is one of the type's arguments, or any type if it has too few.
func (t Type) Arg(i int) Type {
	if i < len(t.Args) {
		return t.Args[i]
	}
	return Type{}
}

// IsScalar reports whether the kind is a truth value, a number or a string.
func (k Kind) IsScalar() bool { return Bool <= k && k <= String }

// IsNumber reports whether the kind is Int or Float.
func (k Kind) IsNumber() bool { return k == Int || k == Float }

// IsCollection reports whether the kind is List, Tuple, Set or Map.
func (k Kind) IsCollection() bool { return List <= k && k <= Map }

// IsSized reports whether values of the kind have a length.
func (k Kind) IsSized() bool { return String <= k && k <= Map }

// maxAlternatives bounds the unfolding of aliases, which may refer to themselves.
const maxAlternatives = 32

// Alternatives is the types that t stands for, with unions and aliases unfolded.
func (a *API) Alternatives(t Type) []Type {
	var types []Type
	pending := []Type{t}
	for i := 0; i < min(len(pending), maxAlternatives); i++ {
		next := pending[i]
		meant, isAlias := a.Aliases[next.Name]
		switch {
		case next.Kind == Union:
			pending = append(pending, next.Args[:min(len(next.Args), maxAlternatives)]...)
		case next.Kind == Named && isAlias:
			meant.Alias = next.Alias
			if meant.Alias == "" {
				meant.Alias = next.Name
			}
			meant.Pointer, meant.Nullable = meant.Pointer || next.Pointer, meant.Nullable || next.Nullable
			pending = append(pending, meant)
		default:
			types = append(types, next)
		}
	}
	return types
}

// Main is what t says apart from null, or any type if it says several things.
func (a *API) Main(t Type) Type {
	if t.Kind != Union && t.Kind != Named {
		return t
	}
	var main Type
	count := 0
	for _, alternative := range a.Alternatives(t) {
		if alternative.Kind != Null {
			main = alternative
			count++
		}
	}
	if count != 1 {
		return Type{}
	}
	return main
}
