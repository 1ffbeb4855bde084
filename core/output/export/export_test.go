package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// marked builds a review from a draft in which «old→new» is a pending change,
// «✓old→new» an accepted one and «✗old→new» a rejected one.
func marked(draft string) Review {
	var sheet track.Sheet
	for {
		plain, rest, more := strings.Cut(draft, "«")
		if sheet.Text += plain; !more {
			return Review{Files: []File{{Draft: text.File{Name: "plan.md", Text: sheet.Text}, Sheet: sheet}}}
		}
		var c track.Change
		c.Before, draft, _ = strings.Cut(rest, "»")
		c.Before, c.After, _ = strings.Cut(c.Before, "→")
		for sign, state := range map[string]track.State{"✓": track.Accepted, "✗": track.Rejected} {
			if before, ok := strings.CutPrefix(c.Before, sign); ok {
				c.Before, c.State = before, state
			}
		}
		c.Span = text.Span{Start: len(sheet.Text), End: len(sheet.Text) + len(c.Before)}
		sheet.Text, sheet.Changes = sheet.Text+c.Before, append(sheet.Changes, c)
	}
}

// with adds a finding that is pinned to some words, or to none.
func (r Review) with(words string, f Finding) Review {
	f.ID = finding.ID(words, f.Text())
	if at := strings.Index(r.Files[0].Sheet.Text, words); words != "" {
		r.Files[0].Sheet.Pins = append(r.Files[0].Sheet.Pins, track.Pin{Span: text.Span{Start: at, End: at + len(words)}, Finding: f.ID})
	}
	r.Findings = append(r.Findings, f)
	return r
}

func issue(body string) Finding {
	return Finding{Finding: finding.Finding{Kind: finding.Issue, Severity: finding.High, Body: body}}
}

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func same(t fataler, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func rendered(t testing.TB, r Review, format Format) string {
	t.Helper()
	data, err := r.Render(t.Context(), format, "")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCritic(t *testing.T) {
	for draft, want := range map[string]string{
		"Keep «three old copies→five old copies».": "Keep {~~three~>five~~} old copies.",
		"a «✓b→c» «✗d→e» «f→» «→g»\r\n":            "a {~~b~>c~~} d {--f--} {++g++}\r\n",
		"«a→~~b~~»": "{--a--}{++~~b~~++}",
		"i{++x++}":  "i{{>><<}++x++}",
		"«→a++}b»":  "{++a++++}{++}b++}",
	} {
		same(t, rendered(t, marked(draft), Critic), want)
	}
}

func TestCriticCommentsSayWhatTheChangesDoNot(t *testing.T) {
	answer := Finding{Finding: finding.Finding{ID: "a", Kind: finding.Resolution, Fix: finding.Fix{Proposal: "Yes"}}}
	noted := Finding{Finding: finding.Finding{ID: "b", Kind: finding.Suggestion, Fix: finding.Fix{Proposal: "Soon"}}, State: track.Accepted, Notes: []string{"By May."}}
	rejected := issue("Wrong.")
	rejected.State = track.Rejected
	r := marked("Zip?«→ Yes»\n«→Soon\n»Retry it\nfor ever. Log?\n").
		with("", issue("No\nowner <<} named.")).
		with("Retry it\nfor ever", issue("Stop at five.")).
		with("Zip", rejected).
		with("Retry", issue("")).
		with("Log?", Finding{Finding: finding.Finding{Kind: finding.Question, Source: finding.FromDraft, Title: "Log?"}})
	r.Files[0].Sheet.Changes[0].Finding, r.Files[0].Sheet.Changes[1].Finding = "a", "b"
	r.Findings = append(r.Findings, answer, noted)
	same(t, rendered(t, r, Critic), "Zip?{++ Yes++}\n{++Soon\n++}{>>Suggestion (accepted): By May.<<}Retry it{>>Issue: Stop at five.<<}\nfor ever. Log?\n{>>Issue: No owner << } named.<<}")
}

// resolve is a CriticMarkup reader that owes nothing to the writer.
func resolve(marked string, accept bool) string {
	mark := regexp.MustCompile(`(?s)\{\+\+(.*?)\+\+\}|\{--(.*?)--\}|\{~~(.*?)~>(.*?)~~\}|\{==(.*?)==\}|\{>>.*?<<\}`)
	if accept {
		return mark.ReplaceAllString(marked, "$1$4$5")
	}
	return mark.ReplaceAllString(marked, "$2$3$5")
}

// anyReview gives a review made of the given pieces, and the text that it leads to.
func anyReview(t *rapid.T, pieces ...string) (Review, string) {
	some := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(s []string) string { return strings.Join(s, "") })
	var draft, want string
	for range rapid.IntRange(0, 4).Draw(t, "changes") {
		plain, before, after := some.Draw(t, "plain"), some.Draw(t, "before"), some.Draw(t, "after")
		state := rapid.SampledFrom([]string{"", "✓", "✗"}).Draw(t, "state")
		draft += plain + "«" + state + before + "→" + after + "»"
		if state == "✗" {
			after = before
		}
		want += plain + after
	}
	last := some.Draw(t, "last")
	r := marked(draft + last)
	start := rapid.IntRange(0, len(r.Files[0].Sheet.Text)).Draw(t, "pin")
	return r.with(r.Files[0].Sheet.Text[start:], issue(some.Draw(t, "comment"))), want + last
}

func TestCriticRoundTripsWhateverTheTextHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, want := anyReview(t, "{++", "++}", "{--", "--}", "{~~", "~>", "~~}", "{>>", "<<}", "{==", "==}", "{", "}", "+", "-", "~", "<", "word", " ", "\r\n", "\n", "\n```", "```\n")
		critic := r.critic()
		same(t, resolve(critic, true), want)
		same(t, resolve(critic, false), r.Files[0].Draft.Text)
	})
}

func TestGitAppliesThePatch(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Chdir(t.TempDir())
	for _, encoding := range []text.Encoding{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		for draft, want := range map[string]string{
			"«a→b»\nc\n«✗d→e»\n": "b\nc\nd\n",
			"a\r\n«→b\r\n»c\r\n": "a\r\nb\r\nc\r\n",
			"a\nb«→\n\n## More»": "a\nb\n\n## More",
		} {
			r := marked(draft)
			r.Files[0].Draft.Name, r.Files[0].Draft.Encoding = "my plän.md", encoding
			if err := os.WriteFile(r.Files[0].Draft.Name, encoding.Encode(r.Files[0].Draft.Text), 0o644); err != nil {
				t.Fatal(err)
			}
			git := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
			git.Stdin = strings.NewReader(rendered(t, r, Patch))
			if said, err := git.CombinedOutput(); err != nil {
				t.Fatalf("%q in %q: %s", draft, encoding, said)
			}
			got, _ := os.ReadFile(r.Files[0].Draft.Name)
			same(t, string(got), string(encoding.Encode(want)))
		}
	}
}

func TestPatchNamesAPathThatGitTakes(t *testing.T) {
	here := t.TempDir()
	t.Chdir(here)
	for name, want := range map[string]string{
		"./docs/plan.md":                       "docs/plan.md",
		filepath.Join(here, "docs", "plan.md"): "docs/plan.md",
		"../other/plan.md":                     "plan.md",
	} {
		same(t, patchPath(name), want)
	}
}

func TestUnknownFormat(t *testing.T) {
	if _, err := marked("").Render(t.Context(), "docx", ""); err == nil || !strings.Contains(err.Error(), "choose from") {
		t.Fatalf("got %v", err)
	}
}
