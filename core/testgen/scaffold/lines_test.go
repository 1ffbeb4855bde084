package scaffold_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// goKinds is both a design's code and, with its imports, the package that tests must compile in.
const goKinds = `
type Name string
type Names []Name
type Point struct {
	X, Y int
	Next *Point
	Any  any
	F    func()
}
type Store interface{ Len() int }
type Bad struct{ At int }
func (Bad) Error() string
func NewStore() (Store, error)
func (p Point) Twice() Point
var ErrGone = io.EOF
var Origin = Point{}
var Count = 3
const Pi, Greeting = 3.14, 2.5
const Wait = 2 * time.Second
func Move(p *Point, by ...int) (Point, error)
func Greet(n Name) Name
func All(ns Names, seen map[Name]bool) ([]Point, Names)
func Small(b byte, f float32, u uint) float32
func Maybe(n *int, v interface{}) (*int, any)
func Sleep(ctx context.Context, d time.Duration) time.Duration
func Reset()
func Each(f func(int), grid [2]int) error
func Data() ([]byte, map[string][]int)
`

const tsKinds = `
type Id = string | number
type Pair = [string, number]
interface Base { id: Id }
interface User extends Base { tags: Array<string>; onSave: (u: User) => void }
interface Point { x: number, y: number }
abstract class Shape { abstract area(): number }
class Solo { private constructor(); get(): Date }
export const isId: (v: unknown) => v is Id
export function big(n: bigint, { x, y }: Point): Pair
export function pick<T>(this: void, from: Readonly<T[]>, at = 0): T | null
export function near(p: Partial<Point>): (Point | undefined)[]
export function since(day: Date): Set<number>
export function log(text: string): void
export function watch(): AsyncIterable<number>
export function draw(s: Shape): boolean
`

func kinds(language, row string) *scaffold.Plan {
	code := map[string]string{"go": "```go\n// a.go\n" + goKinds, "typescript": "```ts\n// a.ts\n" + tsKinds}[language]
	if language == "python" {
		return rows(row)
	}
	return plan("## API\n" + code + "```\n## Tests\n| ID | Scenario | Input | Expected |\n|-|-|-|-|\n| 1 | " + row + " |\n")
}

func compileKinds(source string) error {
	return compile(source, "import (\n\"context\"\n\"io\"\n\"time\"\n)\n"+goKinds)
}

// completed is the file after a line is typed for an unwritten test, or else the refusal.
func completed(language, line string) (source string, err error) {
	p := kinds(language, "x | Some | Any")
	source = p.Source()
	start := max(strings.Index(source, "\nfunc "), strings.Index(source, "\ntest("), strings.Index(source, "\ndef ")) + 1
	test := validate.Test{Span: text.Span{Start: start, End: len(strings.TrimRight(source, ";\n"))}}
	edits, err := p.Complete(validate.File{File: text.File{Name: p.TestFile(), Text: source}}, test, line)
	if err != nil {
		return "", err
	}
	return text.Apply(source, edits)
}

var goLines = map[string]string{
	`Move(&Point{1, 2, nil, "a", nil}, 1, 2).X == 3`:        `Move(&Point{X: 1, Y: 2, Next: nil, Any: "a", F: nil}, 1, 2)`,
	`p := Point{X: 1}; Move(p) == Origin`:                   "Move(&p)",
	`Move(nil) fails with io.EOF`:                           "errors.Is(err, io.EOF)",
	`Move(nil) == ErrGone`:                                  "errors.Is(err, ErrGone)",
	`Move(nil) returns Bad`:                                 "var caught Bad",
	`Move(nil).Next -> Point`:                               "got2 == nil",
	`Move(nil).Any == "a"`:                                  `got.Any != "a"`,
	`Point{X: Count}.Twice().Y != 2 * 3`:                    "got2.Y == 2*3",
	`Greet("a") starts with "A"`:                            `strings.HasPrefix(string(got), "A")`,
	`All(["a"], {a: true})[1] == ["a"]`:                     "error: cannot be worked out",
	`All(["a"], {a: true}) == ([], ["a"])`:                  `want := (Names{"a"})`,
	`All(nil, nil) -> (..., Names{"a"})`:                    "_, got2 := All(nil, nil)",
	`Small('a', Pi, 0xff) == -1.5`:                          "math.Abs(float64(got)-(-1.5))",
	`Sleep(context.Background(), Wait) > time.Minute`:       "got <= time.Minute",
	`NewStore().Len() == 0`:                                 "got2 := got.Len()",
	`Data() -> len(result[0]) == 1, result[1]["a"][0] == 1`: `got2["a"][0] != 1`,
	`Maybe(nil, 1) == (nil, true)`:                          "got2 != true",
	`Small(256, 1, 1) == 1`:                                 "error: does not fit",
	`Small(1, 1e39, 1) == 1`:                                "error: does not fit",
	`Small(1, 1, -1) == 1`:                                  "error: does not fit",
	`Small(Count, 1, 1) == 1`:                               "error: cannot be worked out",
	`Maybe(1, 1) == (nil, nil)`:                             "error: a variable to point to",
	`Maybe(nil, [1]) == (nil, nil)`:                         "error: cannot be worked out",
	`Maybe(nil, 1) == (nil, 1)`:                             "error: does not suit",
	`Move(nil).Any.Size == 1`:                               "error: cannot be sure of a field",
	`Greet("a") -> string`:                                  "error: the compiler already checks",
	`Greet("a")`:                                            "error: does not suit",
	`Greet("a") exits 1`:                                    "error: ",
	`len(Sleep(Wait)) == 1`:                                 "error: does not suit",
	`x := Reset(); Greet("a") == "a"`:                       "error: does not give one value",
}

var tsLines = map[string]string{
	`big(1, {x: 1, y: 2}) == ["a", 1]`:     "error: not of the type",
	`big(1, {x: 1, y: 2}) -> ("a", ...)`:   `big(1n, { x: 1, y: 2 })`,
	`isId(1)`:                              "toBeTruthy()",
	`pick([1] * 2) === null`:               "pick(Array(2).fill([1]).flat())",
	`pick([2 * 3], None) is not None`:      `expect(pick([2 * 3], null) ?? null).not.toBeNull()`,
	`near({x: 1})[-1] == undefined`:        ".at(-1)",
	`near({}) contains {x: 1, y: 2}`:       "toContainEqual({ x: 1, y: 2 })",
	`near({}) -> array`:                    "expect.any(Array)",
	`since(new Date("2027-01-01")) -> Set`: `since(new Date("2027-01-01"))`,
	`since(Date(0)) is empty`:              "result.size).toBe(0)",
	`log("a") -> no error`:                 "toBeUndefined()",
	`log("") throws`:                       "toThrow()",
	`log("") throws Error("empty")`:        `toThrow("empty")`,
	`big(1, {})[0].toLowerCase() > "a"`:    "toBeGreaterThan",
	`isId(1) > false`:                      "error: does not suit",
	`isId(b"a")`:                           "error: no exact literal",
	`len(isId(1)) == 1`:                    "error: does not suit",
	`watch() == 1`:                         "error: asynchronous generator",
	`Solo().get() == 1`:                    "error: is private",
}

func TestTypedLinesInGoAndTypeScript(t *testing.T) {
	for language, lines := range map[string]map[string]string{"go": goLines, "typescript": tsLines} {
		for line, want := range lines {
			got, err := completed(language, line)
			want, isRefused := strings.CutPrefix(want, "error: ")
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, want) || isRefused != (err != nil) {
				t.Errorf("%s\nwant %s in\n%s", line, want, got)
			}
			if language == "go" && err == nil && compileKinds(got) != nil {
				t.Errorf("%v in\n%s", compileKinds(got), got)
			}
		}
	}
}

func TestNothingIsOfferedThatWouldBeRefused(t *testing.T) {
	for language, want := range map[string]string{
		"go":         "Move Greet All Small Maybe Sleep Data NewStore().Len",
		"typescript": "isId big pick near since log",
		"python": "bits_to_bytes bytes_to_bits judge parse_size format_size clamp inspect truncate options default_unit read_table " +
			"join_all untyped execute main Plain().get Box Shelf().put Shelf().take Shelf.tidy_key",
	} {
		var names []string
		for _, offer := range kinds(language, "x | |").Offers("") {
			names = append(names, offer.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s offers %s", language, got)
		}
	}
}

func TestTheLineStartsWithWhatTheRowGives(t *testing.T) {
	for _, c := range [][3]string{
		{"python", `clamp | 1, 0, high=5 | Sensible`, "clamp(1, 0, high=5) "},
		{"python", `read_table | "a.csv" | Its rows`, `read_table(Path("a.csv")) `},
		{"python", `x | s = Shelf(); s.put("a"); s.take("a") | Much`, `s = Shelf(); s.put("a"); s.take("a") `},
		{"python", `´judge´ | A rude word | Refused`, "judge("},
		{"python", `x | untyped((1,), {"a": None}, b"a", [True] * 2)[0].b | Fine`, `untyped((1,), {"a": None}, b"a", [True] * 2)[0].b `},
		{"python", `test_link() | A link | Fine`, ""},
		{"go", `x | Point{X: 1}.Twice() | Far`, `Point{"X": 1}.Twice() `},
		{"go", `x | Small(256, 1, 1) | 1`, "Small("},
	} {
		if got := kinds(c[0], c[1]); got.Start(got.Tests[0].Scenario.ID) != c[2] || got.Start("none") != "" {
			t.Errorf("%s starts with %q", c[1], got.Start(got.Tests[0].Scenario.ID))
		}
	}
}

// Whatever a row or a line says, no hidden character is written, and Go compiles.
func FuzzRowAndLine(f *testing.F) {
	f.Add("Box(2).area()", `Raises ValueError("a")`)
	f.Add(`inspect(b"\x00")`, `{state: DONE}, note contains 'a', "b" (always)`)
	for _, lines := range []map[string]string{goLines, tsLines} {
		for line := range lines {
			input, expected, _ := strings.Cut(line, ") ")
			f.Add(input+")", expected)
		}
	}
	f.Fuzz(func(t *testing.T, input, expected string) {
		for _, language := range scaffold.Languages() {
			typed, _ := completed(language, input+" "+expected) // a refusal writes nothing
			row := strings.NewReplacer("\n", " ", "\r", " ").Replace("x | " + input + " | " + expected)
			for _, source := range []string{typed, kinds(language, row).Source()} {
				if text.Visible(source) != source {
					t.Errorf("hidden characters in %q", source)
				}
				if language == "go" && source != "" && compileKinds(source) != nil {
					t.Errorf("%v in\n%s", compileKinds(source), source)
				}
			}
		}
	})
}

func FuzzSignatures(f *testing.F) {
	for _, code := range []string{goKinds, tsKinds, units} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, label := range []string{"python\n# a.py", "go\n// a.go", "ts\n// a.ts"} {
			p := plan("## Tests\n| ID | Input | Expected |\n|-|-|-|\n| 1 | 1 | 1 |\n## API\n~~~~" + label + "\n" + code)
			if p.Offers("1"); text.Visible(p.Source()) != p.Source() {
				t.Errorf("hidden characters in %q", p.Source())
			}
		}
	})
}

// Calls and results are mixed at random, so that most fit no signature and must be refused rather than written.
func TestWhateverGoIsWrittenCompiles(t *testing.T) {
	values := strings.Split(`nil|1|-1|300|1.5|"a"|'a'|""|true|[]|["a"]|{}|{a: true}|{X: 1}|Point{X: 1}|&Point{}|Origin|Count|Pi|Wait|ErrGone|2 * Wait|`+
		`2 * Pi|"a" * 2|time.Hour|[]byte("a")|Greet("a")|len("a")|len(Greet("a"))|(1, 2)|Names{}|Bad{1}|Bad|NewStore()|t.Context()|Origin.X|Origin.Next`, "|")
	calls := strings.Split(`Move(_)|Move(nil, _)|Greet(_)|All(_, _)|Small(_, 1, 1)|Small(1, _, 1)|Maybe(_, _)|Sleep(_)|Data()|Reset()|Each(nil, _)|`+
		`Move(nil).Next|Move(nil).Any|Move(nil).F|Move(nil).X|Origin.Twice()|NewStore()|Greet("a")|Sleep(Wait)|Small(1, 1, 1)|v := Point{}; Move(v)|v := Greet("a"); Maybe(nil, v)`, "|")
	results := strings.Split(`== _|!= _|> _|contains _|starts with _|-> _, _|-> (_, ...)|is empty|-> X=_|fails|-> no error|-> _ in result|-> result[_] == _|is not nil|-> ~1.5`, "|")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	written := 0
	for range 2000 {
		line := pick(calls) + " " + pick(results)
		for strings.Contains(line, "_") {
			line = strings.Replace(line, "_", pick(values), 1)
		}
		source, err := completed("go", line)
		if err != nil {
			continue
		}
		written++
		if err := compileKinds(source); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
	if written < 50 {
		t.Errorf("only %d lines were written", written)
	}
}
