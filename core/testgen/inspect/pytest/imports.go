package pytest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// missingImports reports each name that is used and never bound, once for each
// test that uses it. A name counts as bound anywhere in its function or module.
func (m *module) missingImports(report func(inspect.Problem)) {
	if hasUnlistedNames(m.root) {
		return
	}
	testAt := map[*python.Node]string{}
	for _, test := range m.tests {
		testAt[test.def] = test.name
	}
	lazyAnnotations := slices.ContainsFunc(m.root.Children, func(n *python.Node) bool { return n.Text == "__future__" })
	reported := map[[2]string]bool{}
	var scopes []map[string]bool
	var visit func(n *python.Node, test string)
	visit = func(n *python.Node, test string) {
		switch {
		case expectsNameError(n), lazyAnnotations && (n.Role == "annotation" || n.Role == "returns"):
			return
		case n.Is("Name"):
			isBound := slices.ContainsFunc(scopes, func(bound map[string]bool) bool { return bound[n.Text] })
			if key := [2]string{test, n.Text}; !isBound && !reported[key] && !isBuiltin(n.Text) {
				reported[key] = true
				report(inspect.Problem{Test: test, Rule: inspect.MissingImport, Subject: n.Text, Place: n.Span, Message: n.Text + " is neither imported nor defined. Import it."})
			}
			return
		case n == m.root || opensScope(n):
			scopes = append(scopes, boundNames(n))
			defer func() { scopes = scopes[:len(scopes)-1] }()
			if name, isTest := testAt[n]; isTest {
				test = name
			}
		}
		for _, child := range n.Children {
			visit(child, test)
		}
	}
	visit(m.root, "")
}

func opensScope(n *python.Node) bool { return isFunction(n) || n.Is("ClassDef") || n.Is("Lambda") }

// boundNames is what a module, class or function binds.
func boundNames(scope *python.Node) map[string]bool {
	bound := map[string]bool{}
	scope.Walk(func(n *python.Node) bool {
		if name := binds(n); name != "" && n != scope {
			bound[name] = true
		}
		return n == scope || !opensScope(n)
	})
	if scope.Is("Module") {
		scope.Walk(func(n *python.Node) bool {
			if n.Is("Global") {
				for _, name := range n.Children {
					bound[name.Text] = true
				}
			}
			return true
		})
	}
	return bound
}

// binds is the name that a node gives a value to, or "".
func binds(n *python.Node) string {
	switch n.Kind {
	case "Name":
		if n.Child("ctx") != nil {
			return n.Text
		}
	case "alias":
		if as := n.Child("asname"); as != nil {
			return as.Text
		}
		return firstPart(n.Text)
	case "MatchMapping":
		if rest := n.Child("rest"); rest != nil {
			return rest.Text
		}
	case "arg", "FunctionDef", "AsyncFunctionDef", "ClassDef", "ExceptHandler", "MatchAs", "MatchStar", "TypeVar", "ParamSpec", "TypeVarTuple":
		return n.Text
	}
	return ""
}

// hasUnlistedNames reports whether a module may bind names that its text does not show.
func hasUnlistedNames(root *python.Node) (found bool) {
	root.Walk(func(n *python.Node) bool {
		found = found || n.Is("alias") && n.Text == "*" || n.Is("Name") && text.OneOf(n.Text, "globals exec")
		return !isFunction(n)
	})
	return found
}

func expectsNameError(n *python.Node) (found bool) {
	for _, child := range n.Children {
		if child.Is("ExceptHandler") || child.Is("withitem") {
			child.Walk(func(in *python.Node) bool {
				found = found || in.Is("Name") && in.Text == "NameError"
				return in.Role != "body"
			})
		}
	}
	return found
}

func isBuiltin(name string) bool {
	return text.OneOf(name, builtinFunctions) || text.OneOf(name, builtinExceptions) || strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

const builtinFunctions = "abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod " +
	"compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset " +
	"getattr globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map max " +
	"memoryview min next object oct open ord pow print property quit range repr reversed round set setattr slice " +
	"sorted staticmethod str sum super tuple type vars zip Ellipsis NotImplemented"

const builtinExceptions = "ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError " +
	"BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError " +
	"ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError Exception " +
	"ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError " +
	"ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError " +
	"MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError " +
	"PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError " +
	"ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError " +
	"SystemExit TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError " +
	"UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError"
