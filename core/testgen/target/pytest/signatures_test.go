package pytest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/testgen/design"
)

const code = `LIMIT_ONE: Final = 1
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
def unplaced(x
def parse_tag(text): ...
# size.py (additions)
async def parse(text: str, /, unit: str = ",", *,
                strict: bool = False,  # really
                ) -> \
    dict[str, int]: ...
def stray(self): ...
def twice(): ...
# other/extra.py
def extra(*names): ...
def twice(): ...
`

func TestSignaturesAndTheirHomes(t *testing.T) {
	api := Signatures(&design.Design{
		Files: []design.File{{Path: "src/units/__init__.py"}, {Path: "src/units/size.py"}, {Path: "src/units/tag.py", Description: "Holds `Tag` and LIMIT_ONE"}},
		Code:  []design.Snippet{{Text: code}},
	})
	tag := api.Classes[0]
	got := []string{strings.Join(api.Modules, " "), fmt.Sprint(api.Homes["LIMIT_ONE"], api.Homes["Tag"], tag.Ancestors, len(tag.Fields), len(tag.Methods), tag.Comparable)}
	for _, f := range api.Functions {
		got = append(got, fmt.Sprint(api.Homes[f.Name], " ", f.Signature))
	}
	want := []string{
		"units.size units.tag other.extra", "{units.tag false} {units.tag false} [Base Generic] 1 1 true",
		"{ true} unplaced(x)", "{units.tag true} parse_tag(text)",
		`{units.size false} parse(text: str, /, unit: str = ",", *, strict: bool = False) -> dict[str, int]`,
		"{ false} twice()", "{other.extra false} extra(*names)", "{ false} twice()",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheModuleOfAFile(t *testing.T) {
	for path, want := range map[string]string{
		"a/b.py": "a.b", `a\b.py`: "a.b", "./a/__init__.py": "a", "tools/a-b.py": "tools.a-b", ".hooks/run.py": "run", "tests/help.py": "", "a.md": "",
	} {
		if got := moduleOf(design.File{Path: path}); got != want {
			t.Errorf("%s is %q", path, got)
		}
	}
}
