package scaffold_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/scaffold"
)

const (
	exact       = `parse_size | "2k" | 2000`
	prose       = `Exports | A month of reports | Sensible totals`
	placeholder = `pytest.fail("Unwritten: the input is prose, not values or a call")`
)

func generate(t *testing.T, p *scaffold.Plan, existing string) (before, after scaffold.Result) {
	t.Helper()
	need(t, "python3")
	before = must(p.Check(t.Context(), "", text.File{Name: "test_it.py", Text: existing}))
	return before, must(p.Generate(t.Context(), "", before))
}

func TestT120ACompleteDesignIsValidAtOnce(t *testing.T) {
	p := rows(exact)
	_, result := generate(t, p, "")
	report := p.Report(result)
	if !report.Validation.IsValid || report.Attempts != 1 || report.ModulePath != "units.size" || report.Imports[0] != "from units.size import parse_size" {
		t.Errorf("got %+v", report)
	}
}

func TestT130T140AnInvalidFileIsTriedAgainUntilNothingChanges(t *testing.T) {
	before, result := generate(t, rows(exact, prose), "")
	if result.Valid() || result.Attempts != 2 || result.RealCount != 1 || result.StubCount != 1 || result.AddsOnlyValid(before) {
		t.Errorf("got %+v", result)
	}
}

func TestASecondRunAddsOnlyWhatIsMissing(t *testing.T) {
	const mine = "def test_010_mine():\n    assert parse_size('1') == 1\n\n\ndef test_old():\n    pass\n"
	p := rows(exact, `format_size | 1 | "1B"`)
	before, result := generate(t, p, mine)
	got := result.File().Text
	if !strings.HasPrefix(got, "from units.size import format_size, parse_size\n\n\n"+mine) || result.RealCount != 2 || !result.AddsOnlyValid(before) {
		t.Errorf("got\n%s", got)
	}
	broken := must(p.Check(t.Context(), "", text.File{Name: "test_it.py", Text: "\ndef ("}))
	if _, err := p.Generate(t.Context(), "", broken); err == nil || !strings.Contains(err.Error(), "test_it.py, line 2") {
		t.Errorf("got %v", err)
	}
}

func TestUnfitDesignsSayWhy(t *testing.T) {
	const table = "## Tests\n| ID | Scenario | Type |\n|-|-|-|\n"
	for src, want := range map[string]string{
		"# Plan": "no scenarios",
		table + "| 1 | Run | Auto |\n## Files Changed\n| File | Change |\n|-|-|\n| a.rs | Add |": "for Rust",
	} {
		p := plan(src)
		if err := p.Unfit(); err == nil || !strings.Contains(err.Error(), want) || p.Report(scaffold.Empty("")).Validation.IsValid {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestT150TheAgentGetsThreeTurnsAndOnlyValidAnswersCount(t *testing.T) {
	type swap struct{ find, replace string }
	good := swap{placeholder, `assert parse_size("1M") == 1_000_000`}
	for name, c := range map[string]struct {
		answers []swap
		valid   bool
		told    string // what the last request says of the answer before it
	}{
		"right at once":     {[]swap{good}, true, ""},
		"a stub, then real": {[]swap{{placeholder, "assert True"}, good}, true, "dropped: test_020_exports"},
		"bad syntax":        {[]swap{{placeholder, "assert ("}, good}, true, "dropped"},
		"never real":        {[]swap{{placeholder, "pass"}, {placeholder, "..."}, {placeholder, "assert 1"}}, false, "dropped"},
		"the same again":    {[]swap{{placeholder, "pass"}, {placeholder, "pass"}}, false, "dropped"},
		"edits a real test": {[]swap{{"== 2000", "> 0"}, good}, true, "change or remove test_010_parse_size"},
		"renames a test":    {[]swap{{"def test_020", "def old_020"}, good}, true, "change or remove test_020_exports"},
		"waives":            {[]swap{{placeholder, `pytest.skip("Waived: hard")`}, good}, true, "only a person may"},
		"misquotes":         {[]swap{{"absent", ""}, good}, true, "was refused"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := rows(exact, prose)
			_, generated := generate(t, p, "")
			turns, told := 0, ""
			ask := func(_ context.Context, r agent.Request) (agent.Reply, error) {
				answer := c.answers[turns]
				if turns++; len(r.Thread) > 0 {
					told = r.Thread[len(r.Thread)-1].Text
				}
				at := strings.Index(r.Files[0].Text, answer.find)
				if at < 0 || len(r.Findings) != 1 {
					return agent.Reply{Refused: []agent.Refusal{{Find: answer.find}}}, nil
				}
				return agent.Reply{Edits: finding.EditsIn(r.Files[0].Name, text.Edit{Span: text.Span{Start: at, End: at + len(answer.find)}, New: answer.replace})}, nil
			}
			result := must(p.Escalate(t.Context(), generated, scaffold.Escalation{Ask: ask}))
			want := generated.File().Text
			if c.valid {
				want = strings.Replace(want, good.find, good.replace, 1)
			}
			if (len(result.Dropped) > 0) != (c.told != "") || (result.NextStep() == "") != c.valid {
				t.Errorf("dropped %q, and next %q", result.Dropped, result.NextStep())
			}
			if result.Valid() != c.valid || turns != len(c.answers) || !strings.Contains(told, c.told) || result.File().Text != want {
				t.Errorf("after %d turns, told %q:\n%s", turns, told, result.File().Text)
			}
		})
	}
}

func TestThePersonsOwnTestsOutlastAnAgent(t *testing.T) {
	const mine = "from units.size import parse_size\ndef test_010_parse_size():\n    pass\n"
	p := rows(exact)
	before, generated := generate(t, p, mine)
	loggedOut, turns := errors.New("please log in"), 0
	ask := func(_ context.Context, r agent.Request) (agent.Reply, error) {
		if turns++; turns > 1 {
			return agent.Reply{}, loggedOut
		}
		return agent.Reply{Edits: finding.EditsIn(r.Files[0].Name, text.Insert(len(mine), "    assert parse_size('1') == 1\n"))}, nil
	}
	result, err := p.Escalate(t.Context(), generated, scaffold.Escalation{Ask: ask, Keep: &before})
	if !errors.Is(err, loggedOut) || result.File().Text != mine {
		t.Errorf("got %v and\n%s", err, result.File().Text)
	}
}
