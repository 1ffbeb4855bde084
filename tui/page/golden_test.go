package page_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/doc/text"
	"redline/core/doc/track"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// plan is a draft in mid-review, with one of everything that the gutter shows.
func plan(t *testing.T) track.Sheet {
	marked, err := os.ReadFile("testdata/plan.md")
	if err != nil {
		t.Fatal(err)
	}
	sheet := proposed(string(marked), track.Pending)
	states := map[string]track.State{"zip": track.Accepted, "log": track.Rejected}
	for i, id := range strings.Fields("zip zip zip who who who size retry retry log") {
		sheet.Changes[i].Finding, sheet.Changes[i].State = id, states[id]
	}
	line := text.IndexLines(sheet.Text).Span
	sheet.Pins = []track.Pin{
		{Span: line(5), Finding: "zip", State: track.Accepted},
		{Span: line(6), Finding: "who"},
		{Span: line(16), Finding: "path", Urgent: true},
	}
	sheet.Locked, sheet.Untrusted = []text.Span{line(1)}, []text.Span{line(13)}
	sheet.Authors = []track.Region{{Span: line(8), Author: track.Person}}
	return sheet
}

func TestGoldenFrames(t *testing.T) {
	for name, size := range map[string][2]int{"whole": {80, 26}, "narrow": {40, 19}} {
		p := open(plain, plan(t), size[0], size[1])
		p.Show("who", text.Span{})
		got, path := frame(p)+"\n", "testdata/"+name+".golden"
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s (%v); if this is meant, run go test -update:\n%s", path, err, diff)
		}
	}
}
