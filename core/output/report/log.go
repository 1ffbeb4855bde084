package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Log is a draft's record: what happened, and what can be learnt from it.
type Log struct {
	Events  []*review.Event `json:"events"`
	Signals []Signal        `json:"teaching_signals"`

	findings map[string]finding.Finding
}

// Signal is a person's last word on a finding in one review.
type Signal struct {
	ReviewID    string             `json:"review_id"`
	Finding     finding.Finding    `json:"finding"`
	Disposition review.Disposition `json:"disposition"`
	Note        string             `json:"note,omitempty"`
	Wording     string             `json:"modified_text,omitempty"`
	Actor       Actor              `json:"actor"`
	At          time.Time          `json:"created_at"`
}

// LogOf lists the events, or only those of people.
func LogOf(events []*review.Event, humanOnly bool) Log {
	log := Log{Events: []*review.Event{}, Signals: []Signal{}, findings: map[string]finding.Finding{}}
	for _, e := range events {
		if !humanOnly || e.Actor.Role == review.ByPerson {
			log.Events = append(log.Events, e)
		}
		for _, f := range e.Findings {
			log.findings[f.ID] = f
		}
	}
	var all []Signal
	last := map[[2]string]int{}
	review.Replay(events, func(r *review.Review, e *review.Event) {
		item := r.Findings.Get(e.Finding)
		if e.Kind == review.Disposed && e.Actor.Role == review.ByPerson && item != nil {
			last[[2]string{e.Review, e.Finding}] = len(all)
			all = append(all, Signal{ReviewID: e.Review, Finding: item.Finding, Disposition: e.Disposition, Note: e.Note, Wording: e.Wording, Actor: actor(e), At: e.At})
		}
	})
	for n, signal := range all {
		if last[[2]string{signal.ReviewID, signal.Finding.ID}] == n && signal.Disposition != review.Undecided {
			log.Signals = append(log.Signals, signal)
		}
	}
	return log
}

// String gives a line for each event.
func (l Log) String() string {
	var out strings.Builder
	for _, e := range l.Events {
		who := strings.TrimSuffix(string(e.Actor.Role)+":"+e.Actor.Name, ":")
		line := fmt.Sprintf("%s  %s  step %-3d %-14s %s", e.At.Local().Format(time.DateTime), e.Review, e.Step, who, short(l.describe(e), 160))
		out.WriteString(text.Visible(line) + "\n")
	}
	return out.String()
}

func short(s string, most int) string {
	s = text.VisibleLine(text.Head(s, 4*most))
	if cut := text.Head(s, most); cut != s {
		return cut + "…"
	}
	return s
}

func (l Log) describe(e *review.Event) string {
	because := func(words, note string) string { return strings.TrimSuffix(words+": "+note, ": ") }
	subject := `"` + short(l.findings[e.Finding].Text(), 48) + `"`
	switch e.Kind {
	case review.Opened:
		return "opened " + cmp.Or(e.File, "a new round") + verdictNames(e)
	case review.InputsChanged:
		return "read the verdicts anew" + verdictNames(e)
	case review.FileAdded, review.FileRemoved, review.FileRenamed:
		return strings.TrimSpace(strings.ReplaceAll(string(e.Kind), "_", " ") + ": " + e.File + " " + e.Name)
	case review.Offered:
		if e.Offer == nil {
			return "turned down the fix for " + subject
		}
		return because("answered "+subject, cmp.Or(e.Offer.Note, "a fix"))
	case review.Amended:
		return because("changed "+subject, e.Note)
	case review.Found:
		return fmt.Sprintf("read the findings: %d new or moved, %d gone", len(e.Findings), len(e.Gone))
	case review.Raised:
		return because(fmt.Sprintf("added findings (%d)", len(e.Findings)), e.Findings[0].Text())
	case review.Disposed:
		return because(cmp.Or(e.Disposition.Words(), "reinstated")+" "+subject, cmp.Or(e.Note, e.Wording))
	case review.Replied:
		return because("replied to "+subject, e.Note)
	case review.Landed, review.Edited, review.Outside:
		words := map[review.Kind]string{review.Landed: "made the accepted changes", review.Edited: "edited the text", review.Outside: "found the file changed"}
		return fmt.Sprintf("%s, making version %.12s of %s", words[e.Kind], e.Version, e.File)
	case review.Written:
		return fmt.Sprintf("wrote version %.12s of %s", e.Saved, e.File)
	case review.AgentTurn:
		return because(fmt.Sprintf("%s turn of %s", e.Turn.Mode, e.Turn.Agent), cmp.Or(e.Turn.Failure, e.Turn.Message))
	case review.Waived:
		return because("waived scenario "+e.Name, e.Note)
	case review.Decided:
		return because(e.Decision.Outcome.Words(), e.Decision.Reason)
	case review.Merged:
		return "took in " + e.Input
	case review.Undone, review.Redone:
		return fmt.Sprintf("%s step %d", map[review.Kind]string{review.Undone: "undid", review.Redone: "redid"}[e.Kind], e.Target)
	}
	return because(strings.ReplaceAll(string(e.Kind), "_", " "), strings.TrimSpace(e.Input+" "+e.Note))
}

func verdictNames(e *review.Event) (names string) {
	for _, verdict := range e.Inputs.Verdicts {
		names += ", with " + verdict.Name
	}
	return names
}
