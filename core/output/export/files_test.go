package export

import (
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

func TestMarksNeverShareALineWithAFence(t *testing.T) {
	for draft, want := range map[string]string{
		"```\na\n«→b\n»```\n":           "```\na{++\nb++}\n```\n",
		"```\r\na\r\n«b\r\n→»```\r\n":   "```\r\na{--\r\nb--}\r\n```\r\n",
		"a\n\n«→```\nb\n```\n»\nc":      "a\n{~~\n~>\n```\nb\n```\n~~}\nc",
		"```\na\n```«→\n\nb»\n":         "```\na\n```\n{++\nb\n++}",
		"a«→\n\n```\nb\n```»\n\nc":      "a\n{++\n```\nb\n```\n++}\nc",
		"> ```\n> a\n«→> b\n»> ```\n":   "> ```\n> a{++\n> b++}\n> ```\n",
		"---\na: b\n«→c: d\n»---\ntext": "---\na: b{++\nc: d++}\n---\ntext",
	} {
		same(t, rendered(t, marked(draft), Critic), want)
	}
	for _, words := range []string{"```go", "```\nEnd", "```go\nx"} {
		got := rendered(t, marked("```go\nx\n```\nEnd").with(words, issue("Why?")), Critic)
		same(t, got, "```go\nx{>>Issue: Why?<<}\n```\nEnd")
	}
}

func TestABadgeIsOnTheBlockThatChanged(t *testing.T) {
	const badge = `<a class="number high" href="#finding-1">1</a>`
	for draft, want := range map[string]string{
		"«Old words.\n→New words.\n»\n## B\n": "<p><del>Old</del><ins>New</ins>" + badge + " words.</p><h2>B</h2>",
		"«Old words.\n\n→»## B\n":             "<div class=\"gone\"><del>Old words.\n\n</del>" + badge + "</div><h2>B</h2>",
	} {
		r := marked(draft).with("Old words.\n", issue("Why?"))
		r.Files[0].Sheet.Changes[0].Finding = r.Findings[0].ID
		got := body(t, r)
		same(t, strings.Replace(got, "<aside"+inside(got, "<aside", "</aside>")+"</aside>", "", 1), want)
	}
}

func TestSeveralFiles(t *testing.T) {
	r := marked("One «a→b».\n").with("", issue("No owner."))
	other := marked("Two «c→d» words.\n").with("words", issue("Which?"))
	other.Files[0].Draft.Name, other.Findings[0].Place = "tasks.md", finding.Location{File: "tasks.md"}
	r.Files, r.Findings = append(r.Files, other.Files...), append(r.Findings, other.Findings...)
	r.Files[0].Sheet.Changes[0].Finding = other.Findings[0].ID

	same(t, rendered(t, r, Critic), "{>>File: plan.md<<}\nOne {~~a~>b~~}.\n\n{>>File: tasks.md<<}\nTwo {~~c~>d~~} words{>>Issue: Which?<<}.\n\n{>>Issue: No owner.<<}")
	inOrder(t, rendered(t, r, Patch), "--- a/plan.md", "+One b.", "--- a/tasks.md", "+Two d words.")
	inOrder(t, rendered(t, r, HTML), "<h1>plan.md, tasks.md", "On the whole review", "No owner.",
		`"file">plan.md`, "One", `href="#finding-2"`, `"file">tasks.md`, `id="finding-2"`, "Which?", "<mark>words")
	for _, format := range []Format{Critic, Patch, HTML} {
		if !r.IsEarlierExport(format, []byte(rendered(t, r, format))) {
			t.Errorf("the %s export is not recognised", format)
		}
	}
}

func TestEarlierExports(t *testing.T) {
	r := Review{Files: []File{{Draft: text.File{Name: "plan.md"}, Sheet: track.Sheet{Text: "a {b} c {++ d"}}}}
	for _, c := range []struct {
		format  Format
		content string
		want    bool
	}{
		{Critic, "{~~a~>x~~} {b}{++y++} {--c--}{>>Why?<<} {{>><<}++ d", true},
		{Critic, "\xef\xbb\xbfa {b} c {++ d", true},
		{Critic, "a {b} c {++ d and more", false},
		{Patch, "--- a/plan.md.old\n", false},
		{PDF, "%PDF-1.4 /Title (Redline of plan.md)", true},
		{PDF, "%PDF-1.4 /Title <FEFF005200650064006C0069006E00650020006F0066002000E4>", true},
		{PDF, "%PDF-1.4 /Title <FEFF00E4>", false},
		{"docx", "", false},
	} {
		if got := r.IsEarlierExport(c.format, []byte(c.content)); got != c.want {
			t.Errorf("%s %q: got %v", c.format, c.content, got)
		}
	}
}
