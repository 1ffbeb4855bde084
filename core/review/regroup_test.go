package review_test

import (
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/review"
)

func TestAFindingSetAsideStaysSoAndCanBeTakenBack(t *testing.T) {
	verdict := revise(expiry, scanner)
	r := lenient(t, settled, verdict).do(review.Regroup([]string{"expiry"}, nil, review.AsRemark))
	r.refuses(review.Regroup([]string{"scanner"}, nil, review.AsRemark), "a tool raised this")
	r.edit("nightly", "daily").open(verdict).is("expiry", review.SetAside)
	r.ok(r.Approvable())
	r.do(review.Undo(), review.Undo()).refuses(approve, "a blocking finding is open")
}

func TestARemarkMadeAFindingLastsOverRounds(t *testing.T) {
	remark := finding.Finding{Source: finding.FromVerdict, Kind: finding.Issue, Severity: finding.Blocking, Body: "Nothing is said of backups."}
	r := begin(t, settled, praise).do(review.Regroup(nil, []finding.Finding{remark}, "was read as a remark"), sendBack)
	r.revised("nightly", "daily").open(revise(metrics)).refuses(approve, "a blocking finding is open")
	same(t, "what the feedback is told", r.item("backups").Corrections[0], "was read as a remark")
}

func TestJoinedFindingsKeepTheWordsPlacesAndNotesOfBoth(t *testing.T) {
	r := begin(t, plan, revise(expiry, retention, zipped)).do(review.AddNote("retention", "Agreed."))
	r.refuses(review.Join("expiry", "expiry"), "pick another")
	r.refuses(review.Join("expiry", r.id("gzip")), "cannot be joined")
	r.do(review.Join("retention", "expiry"))
	joined := r.item("for ever.\n\nStorage grows")
	same(t, "the severity", joined.Severity, finding.Blocking)
	same(t, "places", len(joined.Places()), 2)
	same(t, "the note", joined.Thread[0].Note, "Agreed.")
	r.accept(joined.ID).shows("for a month")
}

func TestSeverityAndPinOutliveANewReading(t *testing.T) {
	verdict := revise(expiry, zipped)
	r := lenient(t, plan, verdict)
	r.refuses(review.SetSeverity("expiry", finding.Blocking), "blocking already")
	r.refuses(review.SetSeverity(r.id("download"), finding.Blocking), "not a reviewer's finding")
	r.refuses(review.Pin(r.id("gzip"), r.span("nightly")), "cannot be moved")
	r.refuses(review.Pin("expiry", nowhere), "pick the line")
	r.do(review.SetSeverity("expiry", finding.Minor), review.Pin("expiry", r.span("Files are kept"))).edit("Export plan", "Exports").open(verdict)
	item := r.item("expiry")
	same(t, "the severity", item.Severity, finding.Minor)
	same(t, "the place", item.Place, r.span("Files are kept"))
	same(t, "corrections", strings.Join(item.Corrections, "; "), "made minor, from blocking; pinned to its place")
}
