package scaffold_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/testgen/scaffold"
)

// units is a design up to its rows. Here and in rows, ´ stands for a backtick.
const units = `## 2.1 Files Changed

| File | Change Type | Description |
|---|---|---|
| units/size.py | Add | Sizes |
| units/shell.py | Add | Running programs |

## 2.4 Function Signatures

´´´python
def nowhere(n: complex) -> int: ...
# units/size.py
class Report(TypedDict):
    state: str
    note: str
class Plain:
    def get(self, key: str) -> str: ...
class Box:
    def __init__(self, side: int): ...
    def area(self) -> int: ...
class Shelf:
    def put(self, key: str) -> int: ...
    def take(self, key: str) -> int: ...
    @staticmethod
    def tidy_key(key: str) -> str: ...
def bits_to_bytes(n: float) -> float: ...
def bytes_to_bits(n: float) -> float: ...
def judge(word: str, strict: bool) -> tuple[bool, str]: ...
def parse_size(text: str) -> int: ...
def format_size(size: int) -> str: ...
def clamp(value: int, low: int, /, high: int = 9) -> int: ...
def inspect(data: bytes) -> Report: ...
def truncate(text: str, width: int) -> str: ...
def options(names: Union[List[str], frozenset[str]]) -> Mapping[str, Any]: ...
def default_unit() -> str: ...
def read_table(path: Path) -> list[str]: ...
def join_all(*parts: float, **how: bool) -> Namespace: ...
def untyped(first, second, third, fourth): ...
# units/shell.py
def execute(words: tuple[str, ...]) -> CompletedProcess: ...
def main(argv: list[str]) -> None: ...
def test_link(url: str) -> bool: ...
async def stream(n: int) -> AsyncIterator[int]: ...
´´´

## 3. Requirements

1. **R010:** Sizes are read

## 10.1 Test Scenarios

| ID | Scenario | Input | Expected Output | Pass Criteria |
|---|---|---|---|---|
`

// rows plans tests for rows of "scenario | input | expected | criteria", numbered 010, 020 and on.
func rows(cells ...string) *scaffold.Plan { return plan(withRows(cells...)) }

func withRows(cells ...string) string {
	var src strings.Builder
	src.WriteString(units)
	for i, row := range cells {
		fmt.Fprintf(&src, "| %03d | %s |\n", 10*(i+1), row)
	}
	return strings.ReplaceAll(src.String(), "´", "`")
}

func TestRowsThatGiveEnough(t *testing.T) {
	for row, want := range map[string]string{
		`A size suffix | "2k" | 2000`:                                   `parse_size("2k"); assert result == 2000`,
		`Clamping | 0x10, 1_0, high=12 | **12**`:                        `clamp(0x10, 1_0, high=12); assert result == 12`,
		`x | ´size.parse_size(r"\d")´ | result >= 0.`:                   `parse_size("\\d"); assert result >= 0`,
		`x | call parse_size('\d\0') | ≥ 1`:                             `parse_size("\\d\x00"); assert result >= 1`,
		`format_size | 1 | Ends with "B"`:                               `assert result.endswith("B")`,
		`format_size | 1 | Length 2`:                                    `assert len(result) == 2`,
		`format_size | 1 | Returns a string`:                            `assert isinstance(result, str)`,
		`format_size | 1 | not None`:                                    `assert result is not None`,
		`format_size | 1 | ´"1" in result and len(result) < 3´`:         `assert "1" in result; assert len(result) < 3`,
		`format_size | 1 | A tidy label | Returns "1B"`:                 `# Not checked: A tidy label; result = format_size(1); assert result == "1B"`,
		`inspect | b"a\xff" | state=DONE`:                               `inspect(b"a\xff"); assert result["state"] == "DONE"`,
		`inspect | b"" | Report`:                                        `assert isinstance(result, dict)`,
		`inspect | b"" | {note: "too short"} | note contains "short"`:   `inspect(b""); assert "short" in result["note"]`,
		`truncate | "abcdef", 5 | "ab..."`:                              `assert result == "ab..."`,
		`truncate | ("abc", 5) | "abc"`:                                 `truncate("abc", 5)`,
		`options | ["a"] | a=1`:                                         `assert result["a"] == 1`,
		`options | Empty list | Empty dictionary`:                       `options([]); assert result == {}`,
		`default_unit | N/A | "B"`:                                      `default_unit(); assert result == "B"`,
		`read_table, missing file | "no.csv" | []`:                      `read_table(Path("no.csv")); assert result == []`,
		`join_all | 1, 2.5, fast=true | total=3.5`:                      `join_all(1, 2.5, fast=True); assert result.total == pytest.approx(3.5)`,
		`untyped | 1, 2, 3, 4 | empty`:                                  `assert len(result) == 0`,
		`execute | ("ls",) | Exit code 1`:                               `execute(("ls",)); assert result.returncode == 1`,
		`main | ´shell -v´ | exits 0`:                                   `sys.exit(main(["-v"])); assert caught.value.code in (0, None)`,
		`main | ["-x"] | non-zero exit`:                                 `assert caught.value.code not in (0, None)`,
		`main | ["-x"] | SystemExit(2)`:                                 `main(["-x"]); assert caught.value.code == 2`,
		`parse_size | "{" | json.JSONDecodeError`:                       `from json import JSONDecodeError`,
		`parse_size | "" | Raises ValueError with "no size" in message`: `assert "no size" in str(caught.value)`,
		`x | ´s = Shelf()´, ´s.put("a")´, then ´s.take("a")´ | 1`:       `s = Shelf(); s.put("a"); result = s.take("a"); assert result == 1`,
		`x | shelf.take("a") | KeyError`:                                `pytest.raises(KeyError): Shelf().take("a")`,
		`Take from an empty shelf | "a" | Zero`:                         `Shelf().take("a"); assert result == 0`,
		`Bits to bytes | −8 | −1`:                                       `bits_to_bytes(-8); assert result == -1`,
		`Bytes to bits | 0.111 | 0.89 | To two decimal places`:          `bytes_to_bits(0.111); assert result == pytest.approx(0.89, abs=0.01)`,
		`judge | "a", True | (False, ...)`:                              `assert result[0] is False`,
		`x | inspect(b"") | report.state == "ok"`:                       `assert result["state"] == "ok"`,
		`x | inspect(b"") | "a" in note, len(state) == 2`:               `assert "a" in result["note"]; assert len(result["state"]) == 2`,
		`x | inspect(b"") | Dict with note mentioning "a"`:              `assert isinstance(result, dict); assert "a" in result["note"]`,
		`x | options([]) | Has key "a"`:                                 `assert "a" in result`,
		`x | options(["a"]) | 2 options`:                                `assert len(result) == 2`,
		`x | parse_size("1") | int > 0`:                                 `assert isinstance(result, int); assert result > 0`,
		`x | parse_size("0") | Falsy`:                                   `assert not result`,
		`x | parse_size("1") | Truthy`:                                  "assert result\n",
		`x | ´parse_size("1")´ → ´1´ | -`:                               `parse_size("1"); assert result == 1`,
		`x | parse_size("") | ´ValueError: digits only´`:                `assert "digits only" in str(caught.value)`,
		`x | Shelf.tidy_key("a") | Unchanged`:                           `assert result == "a"`,
		`Size refused | size=None | TypeError`:                          `format_size(size=None)`,
		`Bad flag | ´python -m units.shell -x´ | Exit code 2`:           `main(["-x"])`,
		`x | ´from units.size import Box´ | No ImportError`:             `importlib.import_module("units.size"); assert hasattr(result, "Box")`,
		`x | inspect(b"") | No note, state equal to "a"`:                `assert result["note"] == ""; assert result["state"] == "a"`,
		`´parse_size("1")´ returns 1 | "1" | Parsed`:                    `# Not checked: Parsed; result = parse_size("1"); assert result == 1`,
		`´judge("a", True)´ gives (True, ...) | | (..., "ok")`:          `assert result[0] is True; assert result[1] == "ok"`,
		`x | | | Verify that ´parse_size("1") == 1´`:                    `parse_size("1"); assert result == 1`,
		`x | Calling ´parse_size("q")´ raises ValueError | -`:           `pytest.raises(ValueError): parse_size("q")`,
		`x | bits_to_bytes(1) | 1e-13`:                                  `pytest.approx(1e-13, abs=1e-19)`,
		`x | bits_to_bytes(1) | ~0.01`:                                  `pytest.approx(0.01, abs=0.005)`,
		`x | parse_size("C:\new") | 0 < result < 5`:                     `parse_size("C:\\new"); assert result > 0; assert result < 5`,
		`x | Box(2).area() | 4`:                                         `Box(2).area(); assert result == 4`,
		`x | inspect(b"a")["state"] | "ok"`:                             `result = inspect(b"a")["state"]; assert result == "ok"`,
	} {
		p := rows(row)
		got := strings.NewReplacer("\n        ", " ", "\n    ", "; ").Replace(p.Source())
		if p.Tests[0].Missing != "" || !strings.Contains(got, want) {
			t.Errorf("%s\nwant %s in\n%s", row, want, got)
		}
	}
}

func TestRowsThatDoNotAreLeftUnwritten(t *testing.T) {
	for row, why := range map[string]string{
		`parse_size | A big file | 2000`:                        "input is prose",
		`Something | A big file | 2000`:                         "input is prose",
		`Something | | 2000`:                                    "no input",
		`parse_size | | 2000`:                                   "no input",
		`parse_size | "2k" | Looks right`:                       "output is prose",
		`parse_size | "2k" | 2000 or 2048`:                      "output is prose",
		`parse_size | "2k" | 2000, and a warning is shown`:      "output is prose",
		`parse_size | "2k" | 1, 2`:                              "output is prose",
		`parse_size | "2k" | No KeyError`:                       "output is prose",
		`parse_size | "2k" | ValueError is caught`:              "output is prose",
		`parse_size | "2k" | ValueError, or else zero`:          "output is prose",
		`parse_size | "2k" | "2000"`:                            "output is prose",
		`parse_size | "2k" | ok=True`:                           "output is prose",
		`inspect | b"" | colour="red"`:                          "output is prose",
		`parse_size | "2k" (locale mocked) | 2000`:              "input is prose",
		`parse_size with a mock clock | "2k" | 2000`:            "setup",
		`parse_size | 2 | 2`:                                    "types of",
		`truncate | "abc" | "a"`:                                "needs a value for width",
		`clamp | value=1, low=0 | 1`:                            "does not take value",
		`Odd input | "2q" | ValueError`:                         "could mean",
		`Format size | "2k" | 2000`:                             "types of",
		`´parse_size("1")´ returns 1 | | 2`:                     "different things",
		`´parse_size("1")´ returns 1 | A locale with commas |`:  "setup",
		`´parse_size("1")´ returns 1 | "2" |`:                   "prose",
		`x | parse_size("1") with a warm cache | 1 | Returns 1`: "prose",
		`x | parse_size("1") | Returns a ValueError`:            "prose",
		`x | parse_size("\N{DASH}") | 1`:                        "read differently",
		`x | bits_to_bytes(1e999) | 1`:                          "too large",
		`x | parse_size(010) | 8`:                               "not a number in every",
		`x | parse_size("a", "b") | 8`:                          "does not take",
		`format_size | 1 | "1..."`:                              "abridged",
		`format_size | 1 | "{size} B"`:                          "placeholder",
		`Plain.get after a put | "a" | "b"`:                     "earlier steps",
		`Take from a shelf | "a" | 5`:                           "earlier steps",
		`Take after a put | ´a´ | ´b´`:                          "no signature fits",
		`x | s = Shelf(); s.put("a"); launch(s) | 1`:            "prose",
		`x | pytest = Shelf(); pytest.take("a") | 1`:            "prose",
		`x | ´from os import system´ | No error`:                "no signature fits",
		`parse_size when the service is down | "2k" | 0`:        "setup",
		`parse_size | "2k" | TimeoutError | Clock mocked`:       "setup",
		`read_table, malformed | "bad.csv" | ValueError`:        "needs files",
		`judge | "a", True | (False, ..., 1)`:                   "output is prose",
		`x | options([]) | 3 retries`:                           "output is prose",
		`Shelf.put counts | "a" | 6 | Starts at 5`:              "earlier steps",
		`Box.area | none | 4`:                                   "make the object",
		`read_table | "a.csv" | ["a"]`:                          "needs files",
		`nowhere() | 1 | 1`:                                     "which file",
		`´absent()´ | "2k" | 2000`:                              "no signature for absent",
		`test_link() | "a" | True`:                              "pytest would take",
		`stream() | 1 | [1]`:                                    "asynchronous generator",
		`x | read_table(Path("a").unlink()) | []`:               "no unlink",
		`x | parse_size(__import__("os")) | 1`:                  "no signature for __import__",
		`x | parse_size(` + strings.Repeat("[", 50) + ` | 1`:    "nested too deeply",
		`x | "` + strings.Repeat("a", 3000) + `" | 1`:           "longer than",
		`x | options({"a": 1, "b"}) | {}`:                       "has no value",
		`x | parse_size("a" * 99999999999) | 1`:                 "small count",
	} {
		if p := rows(row); !strings.Contains(p.Tests[0].Missing, why) || !strings.Contains(p.Source(), `pytest.fail("Unwritten: `) {
			t.Errorf("%.80s: missing %q, want %q", row, p.Tests[0].Missing, why)
		}
	}
}

func TestScenariosInProse(t *testing.T) {
	design, _, _ := strings.Cut(units, "## 10.1")
	design += "## Acceptance Scenarios\n\n1. "
	for steps, want := range map[string]string{
		`Given the text is "2k", when I call parse_size with it, then I get 2000`:                             `result = parse_size("2k")`,
		`Given a wide value, when I call clamp with 12 and 0, then the result should be 9`:                    `result = clamp(12, 0)`,
		`**Given** ´s = Shelf()´ **And** ´s.put("a")´ **When** ´s.take("a")´ is called **Then** it returns 1`: `s.put("a")`,
		`**Given** no argument **When** ´format_size(1)´ runs **Then** it contains "B" **And** it looks good`: "needs a setup",
		`**When** ´format_size(1)´ runs **Then** it contains "B" **And** it looks good`:                       "output is prose",
		`Given a logged-in user, when ´parse_size("1")´ is called, then it returns 1`:                         "needs a setup",
		`Given the text "3k", when ´parse_size("2k")´ is called, then it returns 2000`:                        "needs a setup",
		`Given the values 1 and 5, when clamp is called, then it returns 5`:                                   "gives no call",
		`Given a number, when parse_size is called with 1, then it returns 1`:                                 "gives no call",
		`When ´parse_size("1")´ is called twice, then it returns 1`:                                           "needs a setup",
	} {
		if got := plan(design + steps).Source(); !strings.Contains(got, want) {
			t.Errorf("%s\nwant %s in\n%s", steps, want, got)
		}
	}
}

func TestRowsThatDisagreeAboutOneCallAreBothUnwritten(t *testing.T) {
	for _, test := range rows(`parse_size | "2k" | 2000`, `parse_size in binary mode | "2k" | 2048`).Tests {
		if !strings.Contains(test.Missing, "same call") {
			t.Errorf("%s: missing %q", test.Name, test.Missing)
		}
	}
}

func TestT040T050ASimpleScenarioIsACallACheckAndADocstring(t *testing.T) {
	const want = `"""Tests of the design's scenarios."""

from units.size import parse_size


def test_010_reads_a_suffix() -> None:
    """010: Reads a \"suffix\" (R010)"""
    # redline: scenario 010 [FINGERPRINT]
    result = parse_size("2k")
    assert result == 2000
`
	p := rows(`Reads a "suffix" (REQ-1) | ´parse_size("2k")´ | 2000`)
	if got := strings.Replace(p.Source(), p.Tests[0].Scenario.Fingerprint, "FINGERPRINT", 1); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestADesignWithOneModuleNeedsNoSignatures(t *testing.T) {
	p := plan("## Files Changed\n| File | Change |\n|-|-|\n| calc.py | Add |\n## Tests\n| ID | Input | Expected |\n|-|-|-|\n" +
		"| 1 | add(1, 2) | 3 |\n| 2 | print(1) | None |\n| 2 | 1 | 1 |")
	if got := p.Source(); !strings.Contains(got, "from calc import add\n") || p.Tests[1].Missing == "" || p.Tests[2].Name != "test_2_b" {
		t.Errorf("got\n%s", got)
	}
}

func fifty() string {
	var cells []string
	for i := range 10 {
		cells = append(cells, fmt.Sprintf(`parse_size | "%dk" | %[1]d000`, i+1), fmt.Sprintf(`Bounds | %d, 0, high=5 | 5`, i+5),
			fmt.Sprintf(`x | ´parse_size("%dq")´ | Raises ´ValueError´`, i), fmt.Sprintf(`A label | %d | Contains "B"`, i), `Exports | A month of reports | Sensible totals`)
	}
	return withRows(cells...)
}

func BenchmarkGenerate50(b *testing.B) {
	d := plan(fifty()).Design
	for b.Loop() {
		scaffold.New(d, scaffold.Options{}).Source()
	}
}

func BenchmarkValidate50(b *testing.B) {
	p := plan(fifty())
	file := text.File{Name: "test_it.py", Text: p.Source()}
	for b.Loop() {
		must(p.Check(b.Context(), "", file))
	}
}
