package scaffold_test

import (
	"strings"
	"testing"
)

const notes = `## Function Signatures

´´´python
# notes.py
class Sorting(TypedDict):
    urgent: bool
class Encoder:
    def encode(self, word: str) -> list[float]: ...
class Basket:
    def put(self, item: int) -> None: ...
    def count_of(self, item: int) -> int: ...
def triage(note: str) -> Sorting: ...
def price(model: str, units: int) -> float: ...
def is_short(note: str) -> bool: ...
MORE
´´´

## Tests

| ID | Scenario | Input | Expected Output |
|---|---|---|---|
| 1 | A case | ROW |
`

func TestRowsThatPointToTheirFunctionWithoutNamingIt(t *testing.T) {
	const rival = "def summarise(note: str) -> dict: ..."
	for _, c := range []struct{ row, more, want string }{
		{"´call the desk´ | urgent=True", "", `triage("call the desk")`},
		{"´´ ´ring´ the desk ´´ | urgent=True", "", "triage(\"´ring´ the desk\")"},
		{"´ring() the desk´ | urgent=True", "", `triage("ring() the desk")`},
		{"´call the desk´ | urgent=True", rival, ""},
		{"´call the desk´ | urgent=True", "def triage_for(note: str, team: str) -> Sorting: ...", ""},
		{"´call the desk´ | late=True", "", ""},
		{"´load() the mock note´ | urgent=True", "", ""},
		{"´make(the note...) goes in´ | urgent=True", "", ""},
		{`´encode("a")´ | ´list[float]´ of len 3`, "", `Encoder().encode("a")` + "\n    assert len(result) == 3"},
		{`´encode("a")´ | ´dict´ of len 3`, "", ""},
		{"´count_of(1)´ | 2", "", ""},
		{`´e = Encoder(); encode("a")´ | Length 3`, "", ""},
		{`´price("x", 1)´ | Returns ´2.5´; a warning is logged`, "", "# Not checked: a warning is logged\n    result = price(\"x\", 1)"},
		{`´price("x", 1)´ | A warning is logged`, "", ""},
		{`´price("x", 1)´ | Returns ´2.5´ or a warning is logged`, "", ""},
	} {
		p := plan(strings.ReplaceAll(strings.NewReplacer("MORE", c.more, "ROW", c.row).Replace(notes), "´", "`"))
		isReal, want := p.Tests[0].Missing == "", strings.ReplaceAll(c.want, "´", "`")
		if isReal != (want != "") || !strings.Contains(p.Source(), want) {
			t.Errorf("%s: want %q, got\n%s", c.row, want, p.Source())
		}
	}
}

func TestTheLineThatTheBoxStartsWithIsNoTestYet(t *testing.T) {
	p := rows(`Checks a link | ´parse_size("2k")´ | Something sensible`)
	file := edited(t, p, p.Source()).File()
	if _, err := p.Complete(file, file.Tests[0], p.Start("010")); err == nil || !strings.Contains(err.Error(), "say what the call gives") {
		t.Errorf("got %v", err)
	}
}
