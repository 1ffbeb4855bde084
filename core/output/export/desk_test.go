package export_test

import (
	"os"
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/output/export"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/studio"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
)

const (
	plan    = "# Plan\n\n## Open Questions\n\n- [ ] Should exports be zipped?\n- [ ] Who may download an export?\n\n## 2. Design\n\nRetry for ever.\n"
	verdict = `## Open Questions Resolved
- [x] ~~Should exports be zipped?~~ **RESOLVED: Yes, always.**
- [x] ~~Who may download an export?~~ **RESOLVED: Owners.**

## Tier 2: HIGH PRIORITY Issues
- [ ] **Endless retries:** Section 2 never gives up.

## Tier 3: SUGGESTIONS
- Keep a checksum.

## Verdict
[x] **APPROVED** - Ready
`
)

// story is a review that is open, as on a screen, while it is exported.
type story struct {
	*testing.T
	*studio.Session
	options studio.Options
}

func begin(t *testing.T) story {
	t.Chdir(t.TempDir())
	s := story{T: t, options: studio.Options{StateDir: t.TempDir(), Config: config.Default()}}
	s.options.Config.Name = "ana"
	testkit.Write(s.T, "plan.md", plan)
	testkit.Write(s.T, "second-opinion.md", verdict)
	in, err := input.Load(nil, "plan.md", "second-opinion.md")
	testkit.Must(s.T, err)
	s.Session, err = studio.OpenDraft(in, s.options)
	testkit.Must(s.T, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (s story) id(words string) string {
	for _, item := range s.Items() {
		if item.Source == finding.FromVerdict && strings.Contains(item.Text(), words) {
			return item.ID
		}
	}
	s.Fatalf("no finding says %q", words)
	return ""
}

// exports checks an export for phrases; one that starts with "!" must be absent.
func (s story) exports(format export.Format, phrases ...string) {
	s.Helper()
	in, err := input.Load(nil, "plan.md")
	testkit.Must(s.T, err)
	s.options.ReadOnly = true
	seen, err := studio.OpenDraft(in, s.options)
	testkit.Must(s.T, err)
	r, err := export.Of(seen.Desk, seen.File)
	testkit.Must(s.T, err)
	data, err := r.Render(s.Context(), format, "")
	testkit.Must(s.T, err)
	_, got, _ := strings.Cut(string(data), "</style>")
	if format != export.HTML {
		got = string(data)
	}
	for _, phrase := range phrases {
		if words, absent := strings.CutPrefix(phrase, "!"); strings.Contains(got, words) == absent {
			s.Errorf("want %q of:\n%s", phrase, got)
		}
	}
}

func TestExportFollowsWhatThePersonDecided(t *testing.T) {
	s := begin(t)
	testkit.Must(s.T, s.Do(review.Reword(s.id("zipped"), "Only large ones.")))
	testkit.Must(s.T, s.Do(review.Decline(s.id("checksum"), "")))
	testkit.Must(s.T, s.Do(review.RequestChange(s.id("Endless"), "Stop at five.")))
	s.exports(export.Patch, "Only large ones.", "Owners.", "!Yes, always", "!checksum")
	s.exports(export.Critic, "{>>Issue (change requested): Endless retries", "Note: Stop at five.<<}", "!checksum")
	s.exports(export.HTML, "Not decided", "<i>reworded</i>", "<i>rejected</i>", `<ins class="accepted"> Only large ones.`, `<ins class="pending"> Owners.`)
}

func TestPageShowsTheDecisionAndWhatItWrote(t *testing.T) {
	s := begin(t)
	for _, words := range []string{"zipped", "download", "checksum"} {
		testkit.Must(s.T, s.Do(review.Accept(s.id(words), "")))
	}
	testkit.Must(s.T, s.Do(review.MarkFixed(s.id("Endless"))))
	testkit.Must(s.T, s.Do(s.Decide(review.Decision{Outcome: review.Approve})))
	s.exports(export.HTML, "Approved by ana on ", "<i>fixed</i>", `<ins class="accepted"> Owners.`, `<ins class="accepted">Keep a checksum.`)
	s.exports(export.Patch, "!@@")

	testkit.Must(s.T, os.WriteFile("plan.md", []byte(plan+"\nMore.\n"), 0o644))
	s.exports(export.HTML, "Not decided", "!Approved")
}

func TestPageGivesTheReasonForARejection(t *testing.T) {
	s := begin(t)
	testkit.Must(s.T, s.Do(review.Accept(s.id("Endless"), "")))
	testkit.Must(s.T, s.Do(s.Decide(review.Decision{Outcome: review.Reject, Reason: "Out of scope."})))
	s.exports(export.HTML, "Rejected by ana", "Out of scope.", "<i>agreed</i>")
}
