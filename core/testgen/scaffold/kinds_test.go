package scaffold_test

import (
	"strings"
	"testing"
)

const depot = `## Function Signatures

´´´python
# depot.py
class Lane(Enum):
    FAST = "fast"
    SLOW = "slow"
class Ruling(TypedDict):
    accepted: bool
    nearest_label: str
    notes: list[str]
class Labels(TypedDict):
    front: str
    back: str
@dataclass
class GPSLimits:
    most: int = 5
    unit: str = "kg"
    log: list[str] = field(default_factory=list)
class Van:
    loaded: bool = False
    def load(self, weight: int) -> None: ...
    def weigh(self) -> int: ...
def shared_van(limits: GPSLimits | None = None) -> Van: ...
def fee(weight: int, lane: Lane) -> int: ...
def toll(axles: int, road: str) -> int: ...
def rule_on(parcel: str, known: set[str]) -> Ruling: ...
def pick_nearest_known_shelf(parcel: str, known: set[str]) -> str: ...
def is_small_parcel(parcel: str, most: int = 1) -> bool: ...
def is_code(word: str) -> bool: ...
def add_stop(name: str) -> bool: ...
def clean_order(order_number: str) -> str:
    """Raises ValueError when the number holds a slash."""
def print_labels(sheet_contents: dict[str, str]) -> Labels: ...
def next_stop(state: dict) -> str:
    """Goes home unless the state has a stop_count."""
def list_stops(route_text: str) -> list[str]: ...
def validate_route(route_text: str) -> bool: ...
def screen(command: str | list[str]) -> None: ...
def count_rows(file: str) -> int: ...
def measure(parcels: list[str]) -> list[list[float]]: ...
´´´

## Tests

| ID | Scenario | Input | Expected Output |
|---|---|---|---|
| 1 | ROW |
| 2 | toll | axles=2, road="A" | 4 |
| 3 | toll | axles=2, road="B" | 6 |
| 4 | toll | axles=2, road="?" | ValueError |
`

// checkKinds wants each row's test to hold some statements, or to stay unwritten where there are none.
func checkKinds(t *testing.T, rows map[string]string) {
	t.Helper()
	for row, want := range rows {
		p := plan(strings.Replace(depot, "ROW", row, 1))
		first, _, _ := strings.Cut(p.Source(), "def test_2")
		got := strings.NewReplacer("\n        ", " ", "\n    ", "; ").Replace(first)
		if isReal := p.Tests[0].Missing == ""; isReal != (want != "") || !strings.Contains(got, want) {
			t.Errorf("%s\nwant %q in\n%s", row, want, got)
		}
	}
}

func TestAnArgumentThatIsDescribedByItsName(t *testing.T) {
	checkKinds(t, map[string]string{
		`A slash | Order number "a/b" | ValueError`:            `clean_order(order_number="a/b")`,
		`A slash | Ticket number "a/b" | ValueError`:           "",
		`measure() | Empty parcels list | []`:                  `measure(parcels=[])`,
		`count_rows() | Empty file | 0`:                        "",
		`list_stops | Route with "# Stops\n- a" | ["a"]`:       `list_stops(route_text="# Stops\n- a")`,
		`list_stops | Route with "- a" | ["a"]`:                "",
		`list_stops | Route with "# Stops\n- a" twice | ["a"]`: "",
		`validate_route | Route with "# Stops\n- a" | True`:    "",
		`count_rows | File with "a\nb" | 2`:                    "",
		`next_stop | State with stop_count=2 | "on"`:           `next_stop(state={"stop_count": 2})`,
		`next_stop | State without stop_count | "home"`:        `next_stop(state={})`,
		`next_stop | State with fuel=2 | "on"`:                 "",
		`next_stop | State without fuel | "home"`:              "",
		`next_stop | State with stop_count>2 | "on"`:           "",
	})
}

func TestARowThatIsOneSentence(t *testing.T) {
	checkKinds(t, map[string]string{
		`´screen()´ raises ´ValueError´ when ´--wipe´ is present in a string command | |`: `raises(ValueError): screen(command="--wipe")`,
		`´screen()´ raises ´ValueError´ when ´--wipe´ is present in a list command | |`:   "",
		`´screen()´ does NOT raise when ´--wiper´ is passed — another word | |`:           `screen("--wiper"); assert result is None`,
		`test_is_code_blank | | Returns False for empty string`:                           `is_code(""); assert result is False`,
		`test_is_code_blank | | Returns False when word is empty`:                         `is_code(word="")`,
		`test_is_code_digits | | Returns True when ´word´ is "12"`:                        `is_code(word="12")`,
		`test_is_code_long | | Returns False for a long word`:                             "",
		`test_is_code_posix | | Returns False on POSIX`:                                   "",
		`Blank | | Returns False for empty string`:                                        "",
	})
}

func TestARowWithSeveralInputs(t *testing.T) {
	checkKinds(t, map[string]string{
		`fee() | weight=0, any lane | 0`:                              `lane=Lane.FAST); assert result == 0; result = fee(weight=0, lane=Lane.SLOW)`,
		`toll() | axles=0, any road | 0`:                              "road=\"A\"); assert result == 0; result = toll(axles=0, road=\"B\"); assert result == 0\n",
		`fee() | any weight, lane=FAST | 0`:                           "",
		`is_code | "" or " " | False`:                                 `is_code(""); assert result is False; result = is_code(" ")`,
		`is_code | Empty string or other nonsense | False`:            `# Not checked: other nonsense; result = is_code("")`,
		`is_code | "" or " " with a mock | False`:                     "",
		`is_code | "a", "b" and "c" | True`:                           `is_code("b"); assert result is True; result = is_code("c")`,
		`x | ´clean_order("/")´ and ´clean_order("//")´ | ValueError`: `clean_order("/"); with pytest.raises(ValueError): clean_order("//")`,
		`x | ´clean_order("a")´ and ´clean_order("b")´ | "b"`:         "",
		`x | ´add_stop("a")´, ´add_stop("b")´ | False`:                "",
		`x | ´is_code("a")´, ´is_code("a")´ | False`:                  "",
		`x | ´is_code("a")´ or ´add_stop("a")´ | False`:               "",
		`is_small_parcel | "a", "b" | True`:                           "",
	})
}

func TestARowAboutAnObject(t *testing.T) {
	checkKinds(t, map[string]string{
		`x | ´Van()´ → ´load(3)´ → ´weigh()´ | 3`:              `subject = Van(); subject.load(3); result = subject.weigh(); assert result == 3`,
		`x | ´Van()´ then ´load(3)´ | ´loaded == True´`:        `subject.load(3); result = subject; assert result.loaded is True`,
		`x | ´Van()´ → ´drive()´ | ´loaded == True´`:           "",
		`x | Call ´shared_van()´ twice | Same object`:          `first = shared_van(); result = shared_van(); assert result is not None; assert result is first`,
		`x | Call ´clean_order("a")´ twice | Same object`:      "",
		`x | Call ´shared_van()´ twice | Same weight`:          "",
		`x | ´GPSLimits()´ | Default values`:                   `# Not checked: the default of log; result = GPSLimits(); assert result.most == 5; assert result.unit == "kg"`,
		`x | ´GPSLimits(most=2)´ | Default values`:             "",
		`GPSLimits refuses | ´GPSLimits(most=0)´ | ValueError`: `raises(ValueError): GPSLimits(most=0)`,
	})
}

func TestChecksOfEveryPart(t *testing.T) {
	checkKinds(t, map[string]string{
		`x | print_labels({}) | All fields "none"`:                       `assert result["front"] == "none"; assert result["back"] == "none"`,
		`x | rule_on("a", {"a"}) | All fields "none"`:                    "",
		`x | measure(["a", "b"]) | 2 sizes of len 3`:                     `len(result) == 2; assert len(result[0]) == 3; assert len(result[1]) == 3`,
		`x | rule_on("a", {"a"}) | Empty notes, non-empty nearest_label`: `result["notes"] == []; assert len(result["nearest_label"]) > 0`,
		`x | rule_on("a", {"b/c"}) | nearest=´b/c´`:                      `assert result["nearest_label"] == "b/c"`,
	})
}

func TestWhatElsePointsToAFunction(t *testing.T) {
	checkKinds(t, map[string]string{
		`A slash is refused | "a/b" | ValueError`:                      `clean_order("a/b")`,
		`Nonsense is refused | "a/b" | ValueError`:                     "",
		`A slash is refused | "a/b" | KeyError`:                        "",
		`A small parcel | "a", {"a"} | accepted=True`:                  `rule_on("a", {"a"})`,
		`Pick the nearest shelf | ´a/b.c´, ´{a/d.c, e/f.c}´ | ´a/d.c´`: `pick_nearest_known_shelf("a/b.c", {"a/d.c", "e/f.c"})`,
		`The nearest shelf | ´a/b.c´, ´{a/d.c, e/f.c}´ | ´a/d.c´`:      "",
	})
}
