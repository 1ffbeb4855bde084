package diagnostic_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/finding/diagnostic"
)

func report(path string) diagnostic.Report {
	return diagnostic.New(diagnostic.File{File: text.File{Name: path, Text: "a\r\nb\r\nc\r\n"}, Findings: []finding.Finding{
		{ID: "1", Checker: finding.Checker{Rule: "weak"}, Severity: finding.Minor, Title: "Whole file."},
		{ID: "2", Checker: finding.Checker{Rule: "bad-line", Test: "T::t"}, Severity: finding.Blocking, Title: "100%\r\n::error::x\x1b", Place: finding.Location{Span: text.Span{Start: 3, End: 7}}},
	}})
}

func marshal(t *testing.T, v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestForms(t *testing.T) {
	for _, c := range [][2]string{
		{report("a\n.py").Text(), "a\\n.py:1: warning: Whole file. [weak]\na\\n.py:2: error: T::t: 100% ::error::x\\x1b [bad-line]\n"},
		{report("./a,b:c.py").GitHub(), "::warning file=a%2Cb%3Ac.py,title=weak::Whole file.\n" +
			"::error file=a%2Cb%3Ac.py,line=2,endLine=3,title=bad-line::T::t: 100%25%0A::error::x\\x1b\n"},
		{marshal(t, report("a.py")), `{"is_valid":false,"errors":[{"rule":"bad-line","message":"100%\r\n::error::x\u001b","path":"a.py","line":2,"test":"T::t"}],` +
			`"warnings":[{"rule":"weak","message":"Whole file.","path":"a.py","line":0}]}`},
		{marshal(t, diagnostic.New()), `{"is_valid":true,"errors":[],"warnings":[]}`},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}

func TestSARIF(t *testing.T) {
	braces := diagnostic.New(diagnostic.File{File: text.File{Name: "a.md", Text: "😀 {id}."}, Findings: []finding.Finding{
		{Title: "Fill in {id}.", Place: finding.Location{Span: text.Span{Start: 5, End: 9}}},
	}})
	absolute := filepath.Join(t.TempDir(), "a.py")
	for log, parts := range map[string][]string{
		marshal(t, report("d/a b#.py").SARIF("1.2")): {
			`"version":"2.1.0"`, `"version":"1.2"`, `"uri":"d/a%20b%23.py"`, `"region":{"endColumn":2,"endLine":3,"startColumn":1,"startLine":2}`,
			`"region":{"endColumn":2,"endLine":1,"startColumn":1,"startLine":1}`,
			`"primaryLocationLineHash":"2:1"`, `"fullDescription":{"text":"A`, `"help":{"text":"E`, `"ruleId":"bad-line","ruleIndex":1`, `"level":"warning"`,
		},
		marshal(t, braces.SARIF("")):           {`"text":"Fill in {{id}}."`, `"endColumn":8,"endLine":1,"startColumn":4`},
		marshal(t, report(absolute).SARIF("")): {`"uri":"file:///`},
		marshal(t, diagnostic.New().SARIF("")): {`"results":[]`, `"rules":[]`},
	} {
		for _, part := range parts {
			if !strings.Contains(log, part) {
				t.Errorf("%s lacks %s", log, part)
			}
		}
	}
}
