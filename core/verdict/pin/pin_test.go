package pin_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/verdict/pin"
)

var plan = strings.ReplaceAll(`# Parcel lockers

## 1. Goal

A courier’s parcel waits **three days**
in a locker. The door uses flock on a pipe.

## 2. Door Control (Draft)

### 2.1 Files

| File | Change |
|---|---|
| 'lockers/door.py' | Add 'open_door_twice' and 'open_door' |

### 2.2 Code

~~~python
def open_door(code): ...
~~~

The door stays shut.
A 'timeout' ends the wait. Every timeout is logged; timeout after timeout.

### 2.3 'relay_board'

The door stays shut. 门保持关闭。

## 3. Requirements

1. Codes expire.
2. Codes are single use.

- **FR-003:** Doors report their state.

## Rollout steps

- Fit one site.
- Fit the rest.

### Phase 2: Cities

Python 3.12 is needed.

## Tests

| ID | Scenario |
|---|---|
| 010 | Right code |
| T040 | Slow code |
| 040 | No code |
| T020 | Wrong code |

### test_t030

## Appendix B: Costs

### Notes

### Notes

### [NEW] 8.1 Hinges

- 'oil_can' is kept.
- 'swing_open' and 'swing_shut' use 'oil_can'.

### 9.1 Twice

### 9.1 Again

## Review Log

The hinge was called flimsy.
`, "'", "`")

func index(t testing.TB, src string) (*markdown.Doc, *pin.Index) {
	t.Helper()
	doc, err := markdown.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	if at := strings.Index(src, "## Review Log"); at >= 0 {
		return doc, pin.New(doc, text.Span{Start: at, End: len(src)})
	}
	return doc, pin.New(doc)
}

func placeIn(x *pin.Index, c pin.Citation) text.Span {
	finder, _ := pin.NewFiles(x).For("")
	return finder.Place(c).Place.Span
}

func TestPlace(t *testing.T) {
	type c = pin.Citation
	for _, tt := range []struct {
		cites pin.Citation
		line  string // how the pinned line starts; "" is the whole draft
	}{
		{c{Prose: "Section 2.1 lacks a file."}, "### 2.1"},
		{c{Prose: "See §2.2."}, "### 2.2"},
		{c{Prose: "The note in 2.2 is good."}, "### 2.2"},
		{c{Prose: "Sections 3 and 1 disagree."}, "## 3."},
		{c{Prose: "Section 7 is missing, and section 1 is thin."}, "## 1."},
		{c{Where: "2.3"}, "### 2.3"},
		{c{Where: "Goal"}, "## 1."},
		{c{Prose: "The Door Control is thin."}, "## 2."},
		{c{Prose: "The goal section disagrees with Section 3."}, "## 1."},
		{c{Prose: "Under Tests nothing fails."}, "## Tests"},
		{c{Prose: "Appendix B is stale."}, "## Appendix B"},
		{c{Prose: "Scenario 010 is weak."}, "| 010"},
		{c{Prose: "T010 is weak."}, "| 010"},
		{c{Prose: "`test_t020` is weak."}, "| T020"},
		{c{Prose: "Test 030 is weak."}, "### test_t030"},
		{c{Prose: "R2 is untested."}, "2. Codes"},
		{c{Prose: "Section 3, Req #1 is untested."}, "1. Codes"},
		{c{Prose: "FR-003 is vague."}, "- **FR-003"},
		{c{Prose: "Step 2 is too large."}, "- Fit the rest"},
		{c{Prose: "Phase 2 is too early."}, "### Phase 2"},
		{c{Prose: `It says "a courier's parcel waits three days in a locker".`}, "A courier"},
		{c{Prose: `It says “Codes are single use ... ever”.`}, "2. Codes"},
		{c{Prose: "「保持关闭」"}, "The door stays shut. 门"},
		{c{Quote: "codes expire", Prose: "Section 1"}, "1. Codes"},
		{c{Prose: `Section 2.3 says "the door stays shut".`}, "The door stays shut. 门"},
		{c{Prose: "`open_door()` may hang."}, "def open_door"},
		{c{Prose: "`door.py` is long."}, "| `lockers"},
		{c{Prose: "`relay_board` is old."}, "### 2.3"},
		{c{Prose: "The `timeout` is short."}, "A `timeout`"},
		{c{Prose: "`flock` is not portable."}, "in a locker"},
		{c{Prose: "Too long.", Line: 5, EndLine: 6}, "A courier"},
		{c{Prose: "Section 1 is long.", Line: 6}, "in a locker"},
		{c{Prose: "Section 3 is long.", Line: 6}, "## 3."},
		{c{Prose: "Scenario 040 is weak."}, "| 040"},
		{c{Prose: "Phase 2.2 is weak."}, "### 2.2"},
		{c{Prose: "Each timeout is logged, and the wait ends with a timeout in python code."}, "A `timeout`"},
		{c{Prose: "T040 is weak."}, "| T040"},
		{c{Where: "8.1 Hinges (swing_shut)", Prose: "`oil_can` comes too late."}, "- `swing_open"},
		{c{Prose: `"Fit one site ... Python 3.12 is needed" is odd.`}, "- Fit one"},

		{c{Prose: `The "Change" strategy is untested.`}, ""},
		{c{Prose: "Name the files (e.g., `door.py`)."}, ""},
		{c{Prose: "Add more tests, and state the goal."}, ""},
		{c{Prose: "It must open in 2.2 seconds, on Python 3.12."}, ""},
		{c{Prose: "Section 8.4, R9 and T990 are wrong."}, ""},
		{c{Prose: "Section 9.1 and the Notes section are wrong."}, ""},
		{c{Prose: `"The door stays shut" is unclear.`}, ""},
		{c{Prose: `"The hinge was called flimsy" before.`}, ""},
		{c{Prose: "Add `close_door`, `door` and `...`."}, ""},
		{c{Prose: "For example:\n```\n# Section 1 `open_door`\n```"}, ""},
		{c{Prose: "Past the end.", Line: 999}, ""},
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			doc, x := index(t, text.WithLineEnd(plan, eol))
			got := ""
			if place := placeIn(x, tt.cites); !place.IsZero() {
				got = text.LineAt(doc.Text, place.Start).Of(doc.Text)
			}
			if !strings.HasPrefix(got, tt.line) || tt.line == "" && got != "" {
				t.Errorf("%+v is pinned to %q, want %q", tt.cites, got, tt.line)
			}
		}
	}
}

func TestANameThatIsEverywhereHasNoPlace(t *testing.T) {
	_, x := index(t, strings.Repeat("Call `open_door`.\n", 500))
	if place := placeIn(x, pin.Citation{Prose: "`open_door` is slow."}); !place.IsZero() {
		t.Errorf("pinned to %v", place)
	}
}

func TestANameInManySectionsNeedsADefinition(t *testing.T) {
	uses := strings.Repeat("## Part\n\nSee `door.py`.\n\n", 5)
	const row = "| File |\n|---|\n| `src/door.py` |\n"
	for src, want := range map[string]int{uses: 0, uses + row: 23} {
		doc, x := index(t, src)
		if line, _ := doc.Lines.Range(placeIn(x, pin.Citation{Prose: "`door.py` is long."})); line != want {
			t.Errorf("pinned to line %d, want %d", line, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for _, tt := range []struct {
		src, quote, want string
		err              error
	}{
		{"one two", "two", "two", nil},
		{"a\r\n- b\r\nc\r\n", "- b\nc", "- b\r\nc", nil},
		{"a\nb\nc\n", "b\r\nc\r\n", "b\nc\n", nil},
		{"a\r\nb\r\n", "\nb", "\r\nb", nil},
		{"a --> b", "-->", "-->", nil},
		{"one two", "Two", "", pin.ErrMissing},
		{"one two", "", "", pin.ErrMissing},
		{"a a a", "a a", "", pin.ErrAmbiguous},
		{"a\nb a\r\nb", "a\nb", "", pin.ErrAmbiguous},
	} {
		_, x := index(t, tt.src)
		plain := func(quote string) (text.Span, error) { return pin.Quote(tt.src, quote) }
		for _, find := range []func(string) (text.Span, error){plain, x.Exact} {
			if span, err := find(tt.quote); !errors.Is(err, tt.err) || span.Of(tt.src) != tt.want {
				t.Errorf("%q in %q = %q, %v; want %q, %v", tt.quote, tt.src, span.Of(tt.src), err, tt.want, tt.err)
			}
		}
	}
}

func TestAQuoteThatMissesOnlyBySpacingOrMarkup(t *testing.T) {
	for _, tt := range []struct {
		src, quote, want string
		err              error
	}{
		{"> It waits\r\n> three  days.", "waits three days", "waits\r\n> three  days", nil},
		{"It waits **three days** here.", "three days here", "**three days** here", nil},
		{"Call `open_door` now", "Call open_door", "Call `open_door`", nil},
		{"It is _red_.", "is *red*", "is _red_", nil},
		{"|a|b|\n|c|d|\n", "| a | b |\n", "|a|b|\n", nil},
		{"x\n* It’s red\n", "- It's red", "* It’s red", nil},
		{"a  b, a\nb", "a b", "", pin.ErrAmbiguous},
		{"in 110  ms", "10 ms", "", pin.ErrMissing},
		{"max_age", "max age", "", pin.ErrMissing},
		{"**a b** c", "b c", "", pin.ErrMissing},
		{"a b", " ** ", "", pin.ErrMissing},
	} {
		if span, err := pin.Quote(tt.src, tt.quote); !errors.Is(err, tt.err) || span.Of(tt.src) != tt.want {
			t.Errorf("%q in %q = %q, %v; want %q, %v", tt.quote, tt.src, span.Of(tt.src), err, tt.want, tt.err)
		}
	}
}

func TestTheIndexWantsWholeWords(t *testing.T) {
	_, x := index(t, "within 110 ms")
	if _, err := x.Exact("10 ms"); !errors.Is(err, pin.ErrMissing) {
		t.Errorf("got %v", err)
	}
}

func TestTheIndexFindsWhatAPlainSearchDoes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"ab ", "Ba ", "c.", "é,", "\n", "\r\n", "- "}), 1, 20).Draw(rt, "parts")
		from := rapid.IntRange(0, len(parts)-1).Draw(rt, "from")
		src, quote := strings.Join(parts, ""), strings.Join(parts[from:min(from+3, len(parts))], "")
		_, x := index(t, src)
		want, wantErr := pin.Quote(src, quote)
		if got, err := x.Exact(quote); got != want || !errors.Is(err, wantErr) {
			rt.Fatalf("got %v, %v; want %v, %v", got, err, want, wantErr)
		}
	})
}

func TestOnlyTheOpeningOfAHugeCitationIsSearched(t *testing.T) {
	doc, err := markdown.Parse(plan)
	if err != nil {
		t.Fatal(err)
	}
	finder, _ := pin.NewFiles(pin.New(doc)).For("")
	filler := strings.Repeat("so ", 20_000)
	for range 100 { // which spends the budget
		early, late := finder.Place(pin.Citation{Prose: "Section 1 " + filler}).Place, finder.Place(pin.Citation{Prose: filler + "Section 1"}).Place
		if early.Of(plan) != "## 1. Goal" || !late.IsZero() {
			t.Fatalf("got %v and %v", early, late)
		}
	}
}

func FuzzPlace(f *testing.F) {
	f.Add(plan, "Section 2 `open_door` \"three days\" R2", 3)
	f.Add("# Steps\n\n1.\t\xff\n", "Step 1 `_`", 0)
	f.Fuzz(func(t *testing.T, src, prose string, line int) {
		doc, err := markdown.Parse(src)
		if err != nil {
			return
		}
		x := pin.New(doc)
		quoted, _ := x.Exact(prose)
		loose, _ := pin.Quote(src, prose)
		for _, place := range []text.Span{quoted, loose, placeIn(x, pin.Citation{Prose: prose, Line: line}), placeIn(x, pin.Citation{Where: prose})} {
			if place.Len() < 0 || !(text.Span{End: len(src)}).Contains(place) {
				t.Errorf("%v lies outside the text", place)
			}
		}
	})
}

func TestALineThatTheSubjectBeliesIsNoFurtherPlace(t *testing.T) {
	const draft = "# Lockers\n\n## Paint\n\nChoose colours for the doors.\n\n## Billing\n\n" +
		"Invoices go through the ledger nightly, with refunds reconciled against the gateway statement.\n\n## Storage\n\nPhotos are kept in a bucket.\n"
	_, x := index(t, draft)
	finder, _ := pin.NewFiles(x).For("")
	got := finder.Place(pin.Citation{Prose: "The handler at line 5 of the worker drops invoices and refunds before the ledger is reconciled against the gateway statement."})
	if !strings.Contains(got.Place.Of(draft), "Invoices") || len(got.Also) > 0 {
		t.Errorf("pinned to %q, and also to %v", got.Place.Of(draft), got.Also)
	}
}
