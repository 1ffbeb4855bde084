package scaffold

import (
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
)

func offersFor(t *testing.T, scenario string) offers {
	t.Helper()
	doc, err := markdown.Parse("## Function Signatures\n\n```python\n# size.py\n" + `def parse_size(text: str) -> int: ...
def format_size(count: int) -> str: ...
def size(path: str) -> int: ...

class Cache:
    def get(self, key: str) -> str: ...

class Disk:
    def __init__(self, root: str, quota: int = 0) -> None: ...
    def free(self) -> int: ...
` + "```\n## Tests\n| ID | Scenario |\n|-|-|\n| 1 | " + scenario + " |\n")
	if err != nil {
		t.Fatal(err)
	}
	return scaffold.New(new(design.Read(doc)), scaffold.Options{}).Offers("1")
}

func TestTabCompletesNames(t *testing.T) {
	offered := offersFor(t, "Formatting a size")
	for typed, want := range map[string]string{
		"":                       "format_size(",
		"format_size(":           "parse_size(",
		"Disk(":                  "format_size(",
		"PA":                     "parse_size(",
		"si":                     "size(",
		"get":                    "Cache().get(",
		"Cache().ge":             "Cache().get(",
		"format_size(par":        "format_size(parse_size(",
		"size('a')":              "size('a') == ",
		"size('a') ":             "size('a') == ",
		"size(size('a')":         "size(size('a')",
		"size('a') == size('b')": "size('a') == size('b')",
		"nothing":                "nothing",
	} {
		if got := offered.complete(typed); got != want {
			t.Errorf("Tab turns %q into %q, want %q", typed, got, want)
		}
	}
	if got := (offers{}).complete("x"); got != "x" {
		t.Errorf("with no offers Tab gives %q", got)
	}
}

func TestTheGuideLeadsWithTheSignatureAtHand(t *testing.T) {
	offered := offersFor(t, "Formatting a size")
	for typed, want := range map[string]string{
		"":                 "format_size(count: int) -> str",
		`parse_size("2`:    "parse_size(text: str) -> int",
		"parse_size(size(": "size(path: str) -> int",
		"di":               "Disk(root), then .free",
	} {
		if rows := strings.Split(offered.guide("CALL == VALUE", typed), "\n"); len(rows) < 2 || rows[1] != "› "+want {
			t.Errorf("after %q the guide is %q, want %q first", typed, rows, want)
		}
	}
}
