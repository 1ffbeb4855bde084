// Package cases is the typed form between a design's words and a test's source.
// A target describes the design's code as an API, the resolver turns each
// scenario into a Case over that API, and the target writes the Case out.
// Nothing here holds source text, so none can pass from a design into a test.
package cases

// API is what a design offers to its tests.
type API struct {
	Functions []Function
	Classes   []Class
	Constants []Constant
	Aliases   map[string]Type
	// Homes is the module, package or file of each declared name that has a known one.
	Homes map[string]Home
	// Modules is every home that the design changes.
	Modules []string
	// Qualifiers may stand before a name, as in sizes.parse(...).
	Qualifiers map[string]bool
	// Only is the home of any function that a row calls, in a design with one module and no signatures.
	Only string
	Dialect
}

// Home is where a name is imported from.
type Home struct {
	Path    string
	Guessed bool // from the likeness of names, since the design does not say
}

// Dialect is what the resolver has to know of a language.
type Dialect struct {
	Words
	Library   map[string]Type   // the harmless calls outside the design, by their results
	Queries   []string          // the methods of built-in types that merely look at them
	Known     map[string]Type   // constants outside the design, such as time.Second
	Wrappers  map[string][]Kind // the library types that a bare literal can stand for, such as a path
	Errors    ErrorStyle
	ByteText  bool                   // "\xff" is a byte, not a character
	IsError   func(name string) bool // for a name that the design does not declare as a class
	IsName    func(name string) bool
	IsUnbound func(name string) bool // a test may give it to a variable of its own
}

// Words is how a language spells its three constant values.
type Words struct{ True, False, Null string }

// ErrorStyle is how a language's functions fail.
type ErrorStyle int

// The styles.
const (
	Thrown       ErrorStyle = iota // any function can, and a test need not say with what
	ThrownByName                   // any function can, and a test names the exception
	Returned                       // only a function whose signature says so
)

// Function is a function, a method or a constructor.
type Function struct {
	Name      string
	Class     string // whose method or constructor it is
	Params    []Param
	Returns   Type // without its error or promise
	Signature string
	Doc       string // the start of its docstring or comment
	Refusal   string // why no generated test can call it, if none can

	Async        bool
	Static       bool
	Constructor  bool
	Fails        bool // it also returns an error
	TakesContext bool // before its Params, which a row need not give
}

// Param is a parameter of a function, or a field of a class.
type Param struct {
	Name     string
	Type     Type
	Optional bool
	Initial  string // the value that a field is declared with, as written

	Rest           bool // it takes the remaining arguments
	RestNamed      bool // it takes the remaining named arguments
	KeywordOnly    bool
	PositionalOnly bool
}

// Required reports whether a call must give the parameter a value.
func (p Param) Required() bool { return !p.Optional && !p.Rest && !p.RestNamed }

// Class is a class, a struct, an interface or an enumeration, with all that it inherits.
type Class struct {
	Name      string
	Ancestors []string
	Fields    []Param
	Methods   []Function
	Members   []Member  // of an enumeration
	New       *Function // nil if a test cannot make one by a call

	Record     bool // it is written as a literal of its fields
	Comparable bool // two are equal when their fields are
	Error      bool
	Abstract   bool
}

// Member is a member of an enumeration.
type Member struct {
	Name  string
	Value string // as written
}

// Constant is a declared value.
type Constant struct {
	Name string
	Type Type
}

// MaxMembers is the most fields or methods that count in a class, and the most files or functions
// among which one is searched for by its fit. It keeps the time for a row constant.
const MaxMembers = 200
