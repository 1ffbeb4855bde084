//go:build unix

package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/sys/config"
)

// steps has a finding on each of three lines of a draft, and a second file.
func steps() Request {
	r := Request{Files: []text.File{{Name: draftName, Text: "one red\ntwo green\nsix blue\nthe end\n"}, {Name: "docs/api.md", Text: "ten pink\r\nthe end\r\n"}}}
	lines := text.IndexLines(r.Files[0].Text)
	for n := 1; n <= 3; n++ {
		r.Findings = append(r.Findings, finding.Finding{ID: fmt.Sprint("f", n), Place: at(lines.Span(n))})
	}
	return r
}

func edit(id, find, replace string) string {
	return toJSON(wireEdit{Finding: id, Find: find, Replace: replace})
}

func edits(items ...string) string { return `{"edits": [` + strings.Join(items, ", ") + "]}" }

// told is each fix in a line, such as "f1: red>RED partial (why)".
func told(r Request, fixes []Drafted) (lines []string) {
	for _, d := range fixes {
		line := d.Finding + ":"
		if d.Unknown != "" {
			line = "?" + d.Unknown + ":"
		}
		for _, file := range r.Files {
			for _, e := range d.Fix.Edits[file.Name] {
				line += " " + e.Of(file.Text) + ">" + e.New
			}
		}
		line += map[bool]string{true: " partial"}[d.Fix.Partial] + map[bool]string{true: " declined"}[d.Declined]
		if d.Fix.Note != "" {
			line += " (" + d.Fix.Note + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// inTurns gives each answer in turn, and keeps the prompts in dir as 1, 2 and so on.
func inTurns(dir string, answers ...string) Agent {
	return fake("a", `cd "$1"; n=$(($(ls | wc -l) + 1)); cat > $n; shift $n; printf %s "$1"`, append([]string{dir}, answers...)...)
}

func TestDraftingFixes(t *testing.T) {
	red, green, blue := edit("f1", "red", "RED"), edit("f2", "green", "GREEN"), edit("f3", "blue", "BLUE")
	const missing = "partial (1 edit could not be placed.)"
	const brokeOff = "partial (The reply broke off here, so edits may be missing.)"
	for name, c := range map[string]struct {
		answers []string
		want    []string
		failure string
	}{
		"in part":             {[]string{edits(green)}, []string{"f2: green>GREEN"}, ""},
		"apart, out of order": {[]string{edits(blue, red, edit("f3", "six", "SIX"))}, []string{"f1: red>RED", "f3: six>SIX blue>BLUE"}, ""},
		"unknown ids":         {[]string{edits(edit("f9", "blue", "x"), red)}, []string{"f1: red>RED", "?f9: blue>x"}, ""},
		"a clash":             {[]string{edits(red, edit("f2", "red", "x"))}, []string{"f1: red>RED", "f2: red>x"}, ""},
		"an object for each":  {[]string{edits(red) + "\n" + edits(green)}, []string{"f1: red>RED", "f2: green>GREEN"}, ""},
		"second thoughts":     {[]string{edits(red) + " No: " + edits(edit("f1", "one", "x"))}, []string{"f1: one>x"}, ""},
		"no ids": {
			[]string{edits(edit("", "red\ntwo green", "red\ntwo x"), edit("", "pink", "y"), edit("", "blue", "blue\nnew"))},
			[]string{"f2: green>x", "f3: >\nnew", ": pink>y"}, "",
		},
		"the whole text": {[]string{`{"text": "one RED\ntwo green\nsix BLUE\nthe end"}`}, []string{"f1: red>RED", "f3: blue>BLUE"}, ""},
		"over two files": {
			[]string{edits(red, edit("f1", "pink", "a\nb"), `{"finding": "f2", "file": "api.md", "find": "the end", "replace": "the start"}`)},
			[]string{"f1: red>RED pink>a\r\nb", "f2: end>start"}, "",
		},
		"declined and partial": {
			[]string{`{"declined": [{"finding": "f1", "reason": "Ask Legal."}], "edits": [` + green + "," + blue + `], "partial": [{"finding": "f2", "reason": "Half."}, "f3"]}`},
			[]string{"f1: declined (Ask Legal.)", "f2: green>GREEN partial (Half.)", "f3: blue>BLUE partial"}, "",
		},
		"cut off in the next fix": {[]string{`{"edits": [` + red + `, {"finding": "f2", "fi`}, []string{"f1: red>RED"}, "broke off"},
		"cut off in this fix":     {[]string{`{"edits": [` + red + "," + green + `, {"fin`}, []string{"f1: red>RED", "f2: green>GREEN " + brokeOff}, "broke off"},
		"cut off in events":       {[]string{deltas(`{"edits": [`+red+"], ", 5) + `{"type":"str`}, []string{"f1: red>RED"}, "broke off"},
		"nonsense":                {[]string{"Lovely day."}, nil, "it said: Lovely day."},
		"a miss, then that edit":  {[]string{edits(red, edit("f1", "uno", "ONE"), green), edits(edit("f1", "one", "ONE"))}, []string{"f1: one>ONE red>RED", "f2: green>GREEN"}, ""},
		"a miss, then all again":  {[]string{edits(red, edit("f1", "uno", "ONE"), green), edits(red, edit("f1", "one", "ONE"), edit("f2", "two", "x"))}, []string{"f1: one>ONE red>RED", "f2: green>GREEN"}, ""},
		"a miss twice":            {[]string{edits(red, edit("f1", "uno", "x")), edits(edit("f1", "uno", "x"))}, []string{"f1: red>RED " + missing}, ""},
		"a miss, then nothing":    {[]string{edits(red, edit("f1", "uno", "x")), edits()}, []string{"f1: red>RED " + missing}, ""},
		"a miss, then a failure":  {[]string{edits(red, edit("f1", "the end", "x")), ""}, []string{"f1: red>RED " + missing}, "gave no answer"},
		"another file's edit":     {[]string{edits(`{"finding": "f1", "file": "main.go", "find": "red", "replace": "x"}`), `{"declined": [{"reason": "Not here."}]}`}, []string{"f1: declined (Not here.)"}, ""},
		"an edit that is none":    {[]string{edits(red, edit("f1", "one", "one"))}, []string{"f1: red>RED"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, calls, last := steps(), 0, map[string]Drafted{}
			meter := NewMeter(config.Limits{}, 0, func(Call) { calls++ })
			fixes, err := inTurns(t.TempDir(), c.answers...).DraftFixes(t.Context(), meter, r, func(d Drafted) { last[d.Finding+d.Unknown] = d })
			if diff := cmp.Diff(c.want, told(r, fixes)); diff != "" || (err == nil) != (c.failure == "") || calls != len(c.answers) || len(last) != len(fixes) {
				t.Errorf("%d calls, %v\n%s", calls, err, diff)
			}
			contains(t, err, c.failure)
			for _, d := range fixes {
				if diff := cmp.Diff(d, last[d.Finding+d.Unknown]); diff != "" || d.Fix.By != "a" {
					t.Errorf("the last report differs: %s", diff)
				}
			}
		})
	}
}

func TestTheReleasedFormFixesOneFindingOrFollowsAnInstruction(t *testing.T) {
	for id, findings := range map[string][]finding.Finding{"f1": {{ID: "f1"}}, "": nil} {
		r := Request{Files: only(draft), Findings: findings, Instruction: "Fix it."}
		for answer, want := range map[string]string{
			goodReply:                       ": ever>a week (Done.)",
			fixed:                           ": ever>a week",
			`{"message": "I cannot tell."}`: ": declined (I cannot tell.)",
			edits(edit("", "nowhere", "x")): ": partial (1 edit could not be placed.)",
		} {
			fixes, err := saying("a", answer).DraftFixes(t.Context(), nil, r, nil)
			if diff := cmp.Diff([]string{id + want}, told(r, fixes)); diff != "" || err != nil {
				t.Error(err, diff)
			}
		}
		if fixes, err := fake("echo", "cat").DraftFixes(t.Context(), nil, r, nil); fixes != nil || err == nil {
			t.Errorf("an echo of the prompt gave %v, %v", fixes, err)
		}
	}
}

func TestHalfOfANewTextDeletesNothing(t *testing.T) {
	half, _, _ := strings.Cut(fixed, "Ask")
	if fixes, err := fake("a", `echo "$1"; exit 1`, half).DraftFixes(t.Context(), nil, Request{Files: only(draft)}, nil); fixes != nil || err == nil {
		t.Errorf("got %+v, %v", fixes, err)
	}
}

func TestAskingOnceMoreSendsOnlyWhatMissed(t *testing.T) {
	dir := t.TempDir()
	_, _ = inTurns(dir, edits(edit("f1", "red", "x"), edit("f2", "two", "2"), edit("f2", "verde", "y")), edits()).DraftFixes(t.Context(), nil, steps(), nil)
	prompt, _ := os.ReadFile(filepath.Join(dir, "2"))
	contains(t, strings.Join(strings.Fields(string(prompt)), " "), `"targeted_finding_ids": [ "f2" ]`, `"after": "2 green"`, `"find": "verde"`, "is missing")
}

func TestAFixArrivesBeforeTheEndAndOutlivesCancelling(t *testing.T) {
	answer := `{"edits": [` + edit("f1", "red", "RED") + "]"
	for _, output := range []string{answer, deltas(answer, 7), strings.Split(codexEvents(answer), `{"type":"turn.completed"`)[0]} {
		ctx, cancel := context.WithCancel(t.Context())
		r := steps()
		fixes, err := fake("a", `printf %s "$1"; sleep 600`, output).DraftFixes(ctx, nil, r, func(Drafted) { cancel() })
		if diff := cmp.Diff([]string{"f1: red>RED"}, told(r, fixes)); diff != "" || !errors.Is(err, context.Canceled) {
			t.Error(err, diff)
		}
		cancel()
	}
}

func TestALongListGoesInCallsSideBySide(t *testing.T) {
	var r Request
	var src string
	items := []string{edit("stranger", "<0>", "x")}
	for i := range 60 {
		src += fmt.Sprintf("<%d>\n", i)
		r.Findings = append(r.Findings, finding.Finding{ID: fmt.Sprint("f", i)})
		items = append(items, edit(fmt.Sprint("f", i), fmt.Sprintf("<%d>", i), "x"))
	}
	r.Files = only(src)
	// Each waits for the others. The one asked about f0 then fails, and the others answer for all.
	a := fake("a", `cd "$2"; cat > $$; until [ $(ls | wc -l) -ge 3 ]; do sleep 0.01; done; grep -q '"f0"' $$ && exit 1; printf %s "$1"`, edits(items...), t.TempDir())
	a.Timeout = 30 * time.Second
	reports := 0
	fixes, err := a.DraftFixes(t.Context(), nil, r, func(Drafted) { reports++ })
	contains(t, err, "exit status 1")
	if len(fixes) != 61 || reports != 61 || fixes[0].Finding != "f0" || fixes[60].Unknown != "stranger" {
		t.Errorf("%d reports of %v", reports, told(r, fixes))
	}
}

func TestVerifyingDoubtsWhatIsNotPassed(t *testing.T) {
	r := steps()
	r.Findings[0].Fix.Edits = finding.EditsIn(draftName, text.Insert(4, "dark "))
	const answer = `{"checks": [{"finding": "f1", "resolves": true}, {"finding": "f2", "resolves": false, "reason": "No unit."}, {"finding": "f9"}]}`
	doubts, err := fake("a", `grep -q '"after": "one dark red"' && echo "$1"`, answer).VerifyFixes(t.Context(), nil, r)
	if diff := cmp.Diff([]Doubt{{"f2", "No unit."}, {"f3", "The agent did not check this fix."}}, doubts); diff != "" || err != nil {
		t.Error(err, diff)
	}
	_, err = saying("a", "All good.").VerifyFixes(t.Context(), nil, r)
	contains(t, err, "no checks that can be read")
}

func TestSortingGivesOnlyUnitsSeveritiesAndPlaces(t *testing.T) {
	const answer = `{"verdict": "approved", "groups": [{"units": [4, 3, 99], "severity": "Minor", "quote": "pink"},
		{"units": ["2", 3], "severity": "fine", "quote": "nowhere", "text": "My own words."}, {"units": [0]}]}`
	a := fake("a", `grep -A1 '"id": 2' | grep -q Wrong && echo "$1"`, answer)
	groups, err := a.SortUnits(t.Context(), nil, Request{Files: steps().Files}, []string{"Nice.", "Wrong.", "Pink?", "Say why."})
	want := []Group{
		{Units: []int{1}, Severity: finding.Blocking},
		{Units: []int{2, 3}, Severity: finding.Minor, Place: finding.Location{File: "docs/api.md", Span: text.Span{Start: 4, End: 8}}},
	}
	if diff := cmp.Diff(want, groups); diff != "" || err != nil {
		t.Error(err, diff)
	}
	_, err = saying("a", "Approved.").SortUnits(t.Context(), nil, Request{}, nil)
	contains(t, err, "no groups that can be read")
}

func TestNoFixOfAReplyPastTheLimitPassesForWhole(t *testing.T) {
	red, green := edit("f1", "red", "RED"), edit("f2", "green", "GREEN")
	flood := strings.Repeat(`{"finding": "f3"}, `, maxEdits) + edit("f1", "one", "ONE")
	for name, answer := range map[string]string{"one object": edits(red, flood, green), "several": edits(red) + edits(flood) + edits(green)} {
		r := steps()
		fixes, _ := fake("a", `printf %s "$1"`, answer).DraftFixes(context.Background(), NewMeter(config.Limits{}, 0, func(Call) {}), r, nil)
		if len(fixes) != 3 || !fixes[0].Fix.Partial || fixes[0].Fix.Edits.Count() != 1 {
			t.Errorf("%s: got %q", name, told(r, fixes))
		}
	}
}
