// Package vitest writes tests in TypeScript or JavaScript, for vitest, or for jest in a project that uses it.
package vitest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/scan"
	"redline/core/testgen/target"
)

const step = "  "

func syntax() scan.Syntax {
	return scan.Syntax{Comment: "//", CStyle: true, Restarts: []string{"export ", "function "}}
}

// Language describes TypeScript.
func Language() target.Language {
	return target.Language{
		Name: "typescript", Covers: []string{design.TypeScript, design.JavaScript}, Markers: []string{"tsconfig.json", "package.json"},
		IsTest: isTest, TestNames: "NAME.test.ts or NAME.spec.ts", New: newTarget,
	}
}

func isScript(file string) bool {
	language := design.File{Path: file}.Language()
	return language == design.TypeScript || language == design.JavaScript
}

func isTest(file string) bool {
	return isScript(file) && (target.EndsWith(withoutExtension(file), ".test", ".spec") || strings.Contains("/"+file, "/__tests__/"))
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// moduleOf is the file itself, or "" if it is not code under test.
func moduleOf(f design.File) string {
	if !isScript(f.Path) || isTest(f.Slashed()) || f.Change == design.Delete || target.EndsWith(withoutExtension(f.Path), ".config", ".d") {
		return ""
	}
	return f.Slashed()
}

type script struct {
	*declarations
	classes    map[string]*cases.Class
	root, file string
	typed      bool // the file is TypeScript
	jest       bool
	requires   bool // the file is CommonJS
}

func newTarget(d *design.Design, project target.Project) target.Target {
	s := &script{declarations: readSignatures(d), root: project.Root}
	s.classes = target.Classes(&s.api)
	s.file = cmp.Or(project.TestFile, target.ListedTest(d, isTest), s.defaultFile(d, project))
	s.typed = design.File{Path: s.file}.Language() == design.TypeScript
	var isModule bool
	s.jest, isModule = readPackage(project.Root, path.Dir(s.file))
	s.requires = s.jest && !s.typed && !isModule && path.Ext(s.file) != ".mjs"
	return s
}

// defaultFile is beside the first module.
func (s *script) defaultFile(d *design.Design, project target.Project) string {
	if len(s.api.Modules) > 0 {
		return withoutExtension(s.api.Modules[0]) + ".test" + path.Ext(s.api.Modules[0])
	}
	extension := ".ts"
	if d.Language == design.JavaScript {
		extension = ".js"
	}
	return "tests/" + target.FileWords(project.Subject, "-") + ".test" + extension
}

// readPackage goes up to the nearest package.json that names a test runner.
func readPackage(root, folder string) (jest, isModule bool) {
	for nearest := true; filepath.IsLocal(folder); folder = path.Dir(folder) {
		var manifest struct {
			Type                                   string
			Jest                                   any
			Scripts, Dependencies, DevDependencies map[string]string
		}
		if name := filepath.Join(root, folder, "package.json"); text.IsFile(name) {
			file, _ := text.ReadFile(name) // one that cannot be read names no runner
			_ = json.Unmarshal([]byte(file.Text), &manifest)
			isModule, nearest = isModule || nearest && manifest.Type == "module", false
		}
		uses := func(name string) bool {
			return manifest.Dependencies[name]+manifest.DevDependencies[name] != "" || slices.Contains(strings.Fields(manifest.Scripts["test"]), name)
		}
		jest = !uses("vitest") && (uses("jest") || uses("ts-jest") || uses("react-scripts") || manifest.Jest != nil)
		if jest || uses("vitest") || folder == "." {
			break
		}
	}
	return jest, isModule
}

func (s *script) Runner() string {
	language := design.File{Path: s.file}.Language()
	if s.jest {
		return language + " (jest)"
	}
	return language + " (vitest)"
}

func (s *script) API() *cases.API   { return &s.api }
func (*script) Syntax() scan.Syntax { return syntax() }
func (s *script) TestFile() string  { return s.file }
func (*script) Gap() string         { return "\n" }

func (*script) Name(_ string, _ []string, title string) string { return title }

// quote writes a string with nothing in it that is invisible or ends a line.
func quote(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		switch at := strings.IndexRune("\"\\\n\t\r", r); {
		case at >= 0:
			out.WriteString(`\` + `"\ntr`[at:at+1])
		case unicode.IsPrint(r) && !text.Hidden(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String() + `"`
}

func (s *script) New(_, title string) target.Test {
	return target.Test{Head: "test(" + quote(title) + ", () => {", Tail: "});", Indent: step, Imports: []target.Import{{From: s.runnerModule(), Name: "test"}}}
}

var (
	// testHead has the runner's function, its modifier, the title, and the function's opening.
	testHead = text.Pattern("^(test|it)((?:\\.\\w+)*)\\(\\s*(\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)*'|`[^`$]*`)\\s*" +
		`(?:,\s*(async\s*)?((?:function\s*)?\([^()]*\)\s*(?:=>)?\s*\{)|\)$)`)
	placeholder = text.Pattern(`^(throw new Error|(expect|assert)\.(fail|unreachable)|fail|expect\((true|false|1)\)\.to\w+)\(`)
)

const (
	runnerPart = 1 + iota
	modifierPart
	titlePart
	asyncPart
	openingPart
)

func (*script) Read(src string, span text.Span) (target.Test, error) {
	m := testHead().FindStringSubmatch(span.Of(src))
	if m == nil {
		return target.Test{}, target.ErrUnusual
	}
	t, body := target.Test{Span: span, Head: m[0]}, text.At(span.Start+len(m[0]))
	if m[openingPart] == "" { // test.todo("title")
		t.Head, t.Tail = m[runnerPart]+m[modifierPart]+"("+m[titlePart]+", () => {", "})"
	} else {
		length := strings.LastIndexByte(src[body.Start:span.End], '}')
		if length < 0 {
			return target.Test{}, target.ErrUnusual
		}
		body.End += length
		t.Tail = src[body.End:span.End]
	}
	t.ReadBody(syntax(), src, body, step)
	return t, nil
}

// rewriteHead changes parts of a head that Read or New made.
func rewriteHead(t *target.Test, change func(parts []string)) {
	m := testHead().FindStringSubmatch(t.Head)
	change(m)
	t.Head = m[runnerPart] + m[modifierPart] + "(" + m[titlePart] + ", " + m[asyncPart] + m[openingPart]
}

func (*script) Rename(t *target.Test, _, _, title string) {
	rewriteHead(t, func(parts []string) {
		_, waiver, isWaived := strings.Cut(parts[titlePart], ". "+design.Waived)
		parts[titlePart] = quote(title)
		if isWaived && strings.HasSuffix(waiver, `"`) {
			parts[titlePart] = strings.TrimSuffix(parts[titlePart], `"`) + ". " + design.Waived + waiver
		}
	})
}

func (*script) Failing(message string) target.Code {
	return target.Code{Lines: []string{"throw new Error(" + quote(message) + ");"}}
}

func (*script) IsPlaceholder(statement string) bool {
	return target.IsCallTo(syntax(), statement, placeholder().FindString(statement))
}

// withoutWaiver is a title's literal, open at its end, and the quote that closes it.
func withoutWaiver(title string) (open, closing string) {
	open, _, _ = strings.Cut(title[:len(title)-1], ". "+design.Waived)
	return open, title[:1]
}

func (*script) Append(t *target.Test, code target.Code) error {
	t.AddInBlock(syntax(), code, step)
	if !code.Awaits && strings.HasPrefix(t.Head, "test(") {
		return nil
	}
	rewriteHead(t, func(parts []string) {
		open, closing := withoutWaiver(parts[titlePart])
		parts[titlePart] = open + closing
		parts[modifierPart] = strings.NewReplacer(".skip", "", ".todo", "").Replace(parts[modifierPart])
		if code.Awaits {
			parts[asyncPart] = "async "
		}
	})
	return nil
}

func (*script) Skip(t *target.Test, reason string) error {
	rewriteHead(t, func(parts []string) {
		open, closing := withoutWaiver(parts[titlePart])
		escaped := quote(". " + design.Waived + reason)
		escaped = escaped[1 : len(escaped)-1]
		if closing != `"` {
			escaped = strings.NewReplacer(closing, `\`+closing, "$", `\u0024`).Replace(escaped)
		}
		parts[modifierPart], parts[titlePart] = ".skip", open+escaped+closing
	})
	return nil
}
