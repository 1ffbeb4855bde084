package export

import (
	"strings"
	"testing"
)

func TestDiagramIsDrawnUnlessItHoldsAChangeOrAFinding(t *testing.T) {
	const draft = "Intro.\n\n```mermaid\ngraph TD\nA[\"<script> 設\"] --> B[Build]\n```\n\nEnd.\n"
	drawn := body(t, marked(draft).with("End", issue("Say more.")))
	for _, want := range []string{"│ &lt;script&gt; <b>設</b> │", "<i>▼</i>", "<summary>Source</summary>", "B[Build]"} {
		if !strings.Contains(drawn, want) {
			t.Errorf("%q is not in\n%s", want, drawn)
		}
	}
	for name, r := range map[string]Review{
		"insertion": marked(strings.Replace(draft, "Build", "Build«→ it»", 1)),
		"deletion":  marked(strings.Replace(draft, "Build", "Build« it→»", 1)),
		"finding":   marked(draft).with("Build", issue("Why?")),
		"unknown":   marked(strings.Replace(draft, "-->", "->", 1)),
	} {
		if got := body(t, r); strings.Contains(got, "<pre>") || !strings.Contains(got, "graph TD") {
			t.Errorf("%s: want the source, got\n%s", name, got)
		}
	}
	many := body(t, marked(strings.Repeat(draft, maxDiagrams+1)))
	if strings.Count(many, "<pre>") != maxDiagrams || strings.Count(many, "graph TD") != maxDiagrams+1 {
		t.Error("diagrams past the limit should show as source")
	}
}
