package design_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/testgen/design"
)

// draft uses ´ for a backtick.
var draft = strings.ReplaceAll(`# Test harness for sizes

### 2.1 Files Changed

| File | Change Type | Description |
|---|---|---|
| ´src/units/´ | Add (Directory) | |
| ´src/units/__init__.py´ | Add | |
| **src/units/size.py** | Modify | |
| [src/units/tag.py](tag.py) | New file | Holds ´Tag´ and LIMIT_ONE |
| ´old.py´ (unused) | Remove | |
| ´tests/test_size.py´ | Add/Modify | |
| N/A | | |

### 2.3 Data Structures

´´´python
LIMIT_ONE: Final = 1
@dataclasses.dataclass(frozen=True)
class Tag(Base, Generic[T]):
    """A tag's words.
    fake: int
    """
    name: str = "a # b"  # a comment
    class Meta:
        inner: int
    def rename(self, to: str) -> "Tag":
        local: int = 1
´´´

### 2.4 Function Signatures

´´´python
def unplaced(x
# size.py (additions)
async def parse(text: str, /, unit: str = ",", *,
                strict: bool = False,  # really
                ) -> dict[str, int]: ...
def stray(self): ...
# other/extra.py
def extra(*names): ...
´´´

## 3. Requirements

1. **R010:** Reads sizes
   - in detail
2. **R020** - Prints sizes
3. Is quick

## 4. Alternatives

1. Not a requirement

### [UNCHANGED] 10.0 Test Plan

| Test ID | Test Description | Expected Behavior | Req ID | Status |
|---|---|---|---|---|
| T010 | test_parse_suffix | Reads a suffix | R010-REQ-3 | RED |
| T020 | Secrets scanner finds keys | Upload blocked | 2 | RED |

### 10.1 Test Scenarios

| ID | Scenario | Type | Input | Expected Output | Pass Criteria |
|---|---|---|---|---|---|
| **010** | Parsing suffixes | Auto | ´"a|b"´ | ´"R7"´ or a \| b | Fine |
| 020 | Wide tables wrap (REQ-1, 9) | Auto | Long rows | Folded |
| 030 | Looks good | Manual | | | |
| … | More to come | | | | |

### 10.3 Manual Tests

| ID | Scenario | Why Not Automated | Steps |
|---|---|---|---|
| M01 | Prints | Paper | Look |

### 12.1 Traceability

| ID | Requirement | Test |
|---|---|---|
| 1 | R010 | T010 |
`, "´", "`")

func read(t testing.TB, src string) design.Design {
	t.Helper()
	doc, err := markdown.Parse(src)
	if err != nil {
		t.Skip(err)
	}
	return design.Read(doc)
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func each[T any](items []T, show func(T) string) (shown []string) {
	for _, item := range items {
		shown = append(shown, show(item))
	}
	return shown
}

func scenarios(d design.Design) []string {
	return each(d.Scenarios, func(s design.Scenario) string {
		return fmt.Sprint(s.ID, " ", len(s.Rows), " ", s.Input, " → ", s.Expected, " ", s.Requirements)
	})
}

func TestT010BothTablesGiveTheScenarios(t *testing.T) {
	want := []string{
		"T010 2 `\"a|b\"` → `\"R7\"` or a | b [R010 R020 REQ-3]",
		"T020 1  → Upload blocked [R020]",
		"020 1 Long rows → Folded [R010 REQ-9]",
		"030 1  →  []",
		"M01 1  →  []",
	}
	for name, src := range map[string]string{
		"as written":            draft,
		"CRLF":                  text.WithLineEnd(draft, "\r\n"),
		"upper-case columns":    strings.ReplaceAll(draft, "Expected Output", "**EXPECTED RESULT**"),
		"an unclosed fence":     strings.Replace(draft, "names): ...\n```", "names): ...", 1),
		"a fence closed late":   strings.Replace(draft, "names): ...\n```", "names): ...", 1) + "\n```sh\nls\n```\n",
		"an example in a fence": draft + "\n```\n## 10.1 Test Scenarios\n| ID | Input |\n|-|-|\n| 9 | x |\n```\n",
	} {
		t.Run(name, func(t *testing.T) {
			d := read(t, src)
			same(t, scenarios(d), want)
			same(t, len(d.Rows), 6)
			same(t, d.Rows[5].Span.Of(src), "| M01 | Prints | Paper | Look |")
		})
	}
}

func TestT020ADraftWithoutTablesGivesNothing(t *testing.T) {
	if d := read(t, "# Plan\n\n## 10.0 Test Plan\n\nWe will try it.\n\n## Test data\n\n| Name | Size |\n|-|-|\n| 1 | 2 |"); !reflect.DeepEqual(d, design.Design{}) {
		t.Errorf("got %+v", d)
	}
}

func TestT030TheTableGivesTheFiles(t *testing.T) {
	d := read(t, draft)
	same(t, each(d.Files, func(f design.File) string { return fmt.Sprintf("%s %s %v", f.Span.Of(draft), f.Change, f.Directory) }), []string{
		"src/units/ Add true", "src/units/__init__.py Add false", "src/units/size.py Modify false",
		"src/units/tag.py Add false", "old.py Delete false", "tests/test_size.py  false",
	})
}

func TestLanguage(t *testing.T) {
	const files = "## Files Changed\n| File | Change |\n|-|-|\n"
	for src, want := range map[string]string{
		draft: "Python", files + "| a.ts | Add |\n| b/__init__.py | Add |": "Python", files + "| a.rs | Add |": "Rust",
		files + "| a.sh | Add |\n| a.ts | Add |\n| a.go | Add |\n## Design\n```go\nfunc F()\n```": "Go",
		files + "| a.sh | Add |\n| a.ts | Add |":                                                  "TypeScript", files + "| a.md | Add |": "", files + "## Signatures\n```go\nfunc F()\n```": "Go",
	} {
		same(t, read(t, src).Language, want)
	}
}

func TestRequirements(t *testing.T) {
	show := func(r design.Requirement) string { return r.ID + " " + r.Text }
	same(t, each(read(t, draft).Requirements, show), []string{"R010 Reads sizes", "R020 Prints sizes", "REQ-3 Is quick"})
	table := "## Requirements\n### Checked by tests\n| ID | Requirement | Test |\n|-|-|-|\n| FR-01 | Runs | 010 |"
	same(t, each(read(t, table).Requirements, show), []string{"FR-01 Runs"})
	same(t, len(read(t, table).Rows), 0)
	same(t, design.WithoutCitations("Wraps (REQ-1, 2) at f() (R010, R020)"), "Wraps at f()")
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{draft, specKit, openSpec, kiro, gherkin, loose} {
		f.Add(strings.ReplaceAll(seed, "´", "`"))
	}
	f.Add("## Tests\n|ID|Input|\n|-|-|\n|T1|`a|\n## API\n```\ndef f(\"\n## 1 Files Changed\n|File|\n|-|\n|`a")
	f.Fuzz(func(t *testing.T, src string) {
		d := read(t, src)
		for _, row := range d.Rows {
			if !strings.Contains(row.Span.Of(src), row.ID) {
				t.Errorf("row %q lacks its id %q", row.Span.Of(src), row.ID)
			}
		}
		for _, file := range d.Files {
			if !(text.Span{End: len(src)}).Contains(file.Span) {
				t.Errorf("%s lies outside the draft", file.Path)
			}
		}
	})
}

func BenchmarkRead50(b *testing.B) {
	var rows strings.Builder
	for i := range 50 {
		fmt.Fprintf(&rows, "| %d | Reads a size (REQ-1) | Auto | `\"2k\"` | `2000` | Matches |\n", 100+i)
	}
	src := strings.Replace(draft, "| 030 |", rows.String()+"| 030 |", 1)
	for b.Loop() {
		read(b, src)
	}
}
