package export

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

func inside(page, open, end string) string {
	_, rest, _ := strings.Cut(page, open)
	rest, _, _ = strings.Cut(rest, end)
	return rest
}

// body is the draft's part of the page, without what only the style sheet cares for.
func body(t testing.TB, r Review) string {
	return strings.NewReplacer(">\n<", "><", ` class="pending"`, "", ` class="changed"`, "", ` data-marker="•"`, "").
		Replace(strings.TrimSpace(inside(rendered(t, r, HTML), "<main>", "</main>")))
}

func TestDraftIsRenderedWithItsChanges(t *testing.T) {
	for draft, want := range map[string]string{
		"## Keep «three copies→five copies»": "<h2>Keep <del>three</del><ins>five</ins> copies</h2>",
		"«✓a→b» «✗c→d»":                      `<p><del class="accepted">a</del><ins class="accepted">b</ins> c</p>`,
		"*a* **«b→c»** ~~d~~ `e\\*`":         `<p><em>a</em> <strong><del>b</del><ins>c</ins></strong> <s>d</s> <code>e\*</code></p>`,
		"> a *b\r\n> c*\r\n\r\n---":          "<blockquote><p>a <em>b\nc</em></p></blockquote><hr>",
		`a \* &amp; &#27; <b>`:               `<p>a * &amp; \x1b <span class="raw">&lt;b&gt;</span></p>`,
		"[a](http://«x→y») ![b](c.png)":      `<p><span class="link">a</span><span class="target"> (http://<del>x</del><ins>y</ins>)</span> ▣ <span class="link">b</span><span class="target"> (c.png)</span></p>`,
		"<!-- a\nb -->":                      `<div class="code raw"><code>&lt;!-- a</code><code>b --&gt;</code></div>`,
		"```go\n«a\n→»b\n«c\n→»```":          `<div class="code"><small>go</small><div class="gone"><del>a` + "\n" + `</del></div><code>b</code><div class="gone"><del>c` + "\n</del></div></div>",
		"7) a\n«8) b\n→»9) c":                `<ul><li data-marker="7)"><p>a</p></li><li class="gone"><del>8) b` + "\n" + `</del></li><li data-marker="9)"><p>c</p></li></ul>`,
		"a\n«\nb\n→»":                        `<p>a</p><div class="gone"><del>` + "\nb\n</del></div>",
		"- «[ ]→[x]» «→~~»Zip?«→~~ Yes»": `<ul><li data-marker=""><p><span class="box" role="img" aria-label="done"><ins>✓</ins></span>` +
			"<s>Zip?</s><ins> Yes</ins></p></li></ul>",
		"|docs/a/long/path.md|\n|-|": `<table><thead><tr><th class="long">docs/a/long/path.md</th></tr></thead></table>`,
		"- [ ] a":                    `<ul><li data-marker=""><p><span class="box" role="img" aria-label="open"></span>a</p></li></ul>`,
		"a|b\n:-:|-:\n«c|d\n→»e|f|g\nh|": `<table><thead><tr><th class="centre">a</th><th class="right">b</th></tr></thead>` +
			`<tr><td class="gone" colspan="2"><del>c|d` + "\n" + `</del></td></tr><tr><td class="centre">e</td><td class="right">f</td><td>g</td></tr>` +
			`<tr><td class="centre">h</td><td colspan="1"></td></tr></table>`,
		strings.Repeat("*a* ", 30) + "b": "<p>" + strings.Repeat("<em>a</em> ", 30) + "b</p>",
		"«28→2**8» «→*»b«→*»":            "<p><del>28</del><ins>2**8</ins> <ins>*</ins><em>b</em><ins>*</ins></p>",
		"> [!NOTE]\n> a<br>b":            `<blockquote class="alert alert-note"><p><strong>◆ NOTE</strong>` + "\na<span class=\"raw\"><br></span>b</p></blockquote>",
	} {
		t.Run(draft[:min(20, len(draft))], func(t *testing.T) { same(t, body(t, marked(draft)), want) })
	}
}

func TestPageAlsoShowsWhatIsWrittenAlready(t *testing.T) {
	r := marked("Keep five copies, «daily→weekly».\n\nEnd.\n")
	r.Files[0].Original = "Keep three copies, hourly.\n\nGone.\nEnd.\n"
	at := strings.Index(r.Files[0].Sheet.Text, "End.")
	r.Files[0].Sheet.Changes = append(r.Files[0].Sheet.Changes, track.Change{Span: text.At(at), Before: "Gone.\n"})
	same(t, body(t, r), `<p>Keep <del class="accepted">three</del><ins class="accepted">five</ins> copies, <del>daily</del><ins>weekly</ins>.</p>`+
		`<div class="gone"><del>Gone.`+"\n</del></div><p>End.</p>")
	if patch := rendered(t, r, Patch); strings.Contains(patch, "three") {
		t.Fatalf("the patch would not apply to the file:\n%s", patch)
	}
}

func inOrder(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		var found bool
		if _, page, found = strings.Cut(page, part); !found {
			t.Fatalf("%q is missing or out of order among %q", part, parts)
		}
	}
}

func TestDecisionIsOnTopAndEachFindingBesideItsPlace(t *testing.T) {
	agreed := issue("Too **slow**.")
	agreed.Title, agreed.Severity, agreed.Outcome, agreed.Notes = "Speed", finding.Blocking, "agreed", []string{"Next week."}
	agreed.Source, agreed.Origins, agreed.Untrusted = finding.FromVerdict, []finding.Origin{{Name: "reviews/ana.md"}}, true
	r := marked("First.\n\nRetry for ever.\n\n|id|\n|-|\n|a|\n|b|\n|c|\n|T1|\n|T2|\n\nLast.«→ Added.»").
		with("T2", issue("No input.")).with("for ever", agreed).with("", issue("No owner."))
	r.Files[0].Sheet.Changes[0].Finding = "s"
	r.Findings = append(r.Findings, Finding{Finding: finding.Finding{ID: "s", Kind: finding.Suggestion, Severity: finding.Minor, Fix: finding.Fix{Proposal: "Added."}}, State: track.Accepted})
	r.Status, r.Decision, r.Decider, r.Reason = finding.Revise, SentBack, "ana", "Not yet."
	inOrder(t, inside(rendered(t, r, HTML), "<body>", "</body>"),
		"Sent back", "plan.md", "Sent back by ana", "Not yet.", "asks for changes", "3 pending, 1 accepted",
		"On the whole draft", "No owner.", "<main>", "First.",
		`id="finding-2"`, "Blocking issue", "agreed", "Speed", "<strong>slow</strong>", "Next week.", ">ana.md (untrusted)",
		"Retry <mark>for ever</mark>", `href="#finding-2"`,
		"T1", `id="finding-3"`, "No input.", "<mark>T2</mark>",
		`id="finding-4"`, "Suggestion", "accepted", "Last.", " Added.</ins>", `href="#finding-4"`)
}

func TestEveryKindAndStatusHasItsOwnWords(t *testing.T) {
	var words []string
	for _, kind := range []finding.Kind{finding.Resolution, finding.Suggestion, finding.Issue, finding.Question, finding.Check, finding.Comment} {
		words = append(words, Finding{Finding: finding.Finding{Kind: kind}}.kind())
	}
	for _, status := range []finding.Status{"", finding.Approved, finding.Unknown, finding.Discuss, finding.Revise, finding.Rejected} {
		words = append(words, statusWords(status))
	}
	if slices.Sort(words); len(slices.Compact(slices.Clone(words))) != len(words) {
		t.Fatalf("some repeat: %q", words)
	}
}

func TestPolicyAllowsOnlyTheStyleSheet(t *testing.T) {
	page := rendered(t, marked(""), HTML)
	css := inside(page, "<style>", "</style>")
	sum := sha256.Sum256([]byte(css))
	inOrder(t, page, "default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'", "Not decided", "No findings")
	if strings.Contains(css, "url(") || strings.Contains(css, "@import") {
		t.Fatal("the style sheet loads something")
	}
}

// shown reads a page as a browser would, checks that it holds only our own
// inert markup, and gives the text of the draft.
func shown(t fataler, page string) string {
	t.Helper()
	const tags = " header nav section main aside div span p h1 h2 h3 h4 h5 h6 ul li blockquote hr table thead tbody tr th td br a b i s em strong small code ins del mark "
	const attributes = " class id role aria-label colspan data-marker "
	root, _ := html.Parse(strings.NewReader(inside(page, "<body>", "</body>\n</html>")))
	var draft strings.Builder
	for n := range root.LastChild.LastChild.Descendants() {
		if n.Type != html.TextNode && !strings.Contains(tags, " "+n.Data+" ") {
			t.Fatalf("the page holds <%s>", n.Data)
		}
		for _, a := range n.Attr {
			if !strings.Contains(attributes, " "+a.Key+" ") && !strings.HasPrefix(a.Val, "#finding-") {
				t.Fatalf("the page holds %s=%q", a.Key, a.Val)
			}
		}
		within := func(tag string) bool {
			return slices.ContainsFunc(slices.Collect(n.Ancestors()), func(n *html.Node) bool { return n.Data == tag })
		}
		if n.Type == html.TextNode && within("main") && !within("aside") {
			draft.WriteString(n.Data)
		}
	}
	return draft.String()
}

func TestTextStaysTextEverywhere(t *testing.T) {
	const raw = `"><img src=x onerror=y><script>z</script>`
	f := issue(raw + "\n\n![](pic.png) [a](javascript:b)")
	f.Title, f.Origins, f.Outcome, f.Notes, f.Kind, f.Severity = raw, []finding.Origin{{Name: raw}}, raw, []string{raw}, raw, raw
	r := marked(raw+"\n\n«"+raw+"→b»\n\n```"+raw+"\n"+raw+"\n```\n\u202e").with(raw, f)
	r.Files[0].Draft.Name, r.Decider, r.Reason, r.Decision = `<b onclick=x>.md`, raw, raw, raw
	page := rendered(t, r, HTML)
	if draft := shown(t, page); strings.Count(draft, raw) != 4 || !strings.Contains(draft, `\u202e`) {
		t.Fatalf("text is missing from %q", draft)
	}
	same(t, inside(page, "<title>", "</title>"), "Redline of &lt;b onclick=x&gt;.md")
}

// nothingHidden checks that each Q of the revised text, and each deleted one, is on the page once.
func nothingHidden(t fataler, r Review) {
	t.Helper()
	page, err := r.page()
	if err != nil {
		return
	}
	revised := revise(r.Files[0].Sheet)
	want := strings.Count(revised.text, "Q")
	for _, c := range revised.changes {
		want += strings.Count(c.removed, "Q")
	}
	if got := strings.Count(shown(t, string(page)), "Q"); got != want {
		t.Fatalf("%d of %d shown for %q in %s", got, want, revised.text, inside(string(page), "<main>", "</main>"))
	}
	if cards := strings.Count(string(page), "<aside "); cards != len(r.Findings) {
		t.Fatalf("%d cards for %d findings", cards, len(r.Findings))
	}
}

func TestNothingIsHiddenWhereverChangesFall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, _ := anyReview(t, "Q", "Q", " ", "\t", "\n", "\n\n", "\r\n", "- ", "- [ ] ", "1. ", "> ", "# ", "```", "`", "**", "~~", "[", "](Q)", "![", "|", "\n-|-\n", "<!--", "<b>", "\\", "===")
		nothingHidden(t, r)
	})
}

func FuzzPage(f *testing.F) {
	f.Add("# Q\n\n- [ ] *Q* [Q](Q \"Q\")\n\n|Q|\n|-|\n|Q|", "```Q\nQ\n```\n<Q>")
	f.Fuzz(func(t *testing.T, before, after string) {
		if strings.Contains(before+after, "&") {
			t.Skip("an entity may hide or spell a Q")
		}
		r := marked("«→»")
		r.Files[0].Sheet.Text, r.Files[0].Sheet.Changes[0].End, r.Files[0].Sheet.Changes[0].Before, r.Files[0].Sheet.Changes[0].After = before, len(before), before, after
		nothingHidden(t, r.with(before[len(before)/2:], issue(after)))
	})
}

func TestTextPastALimit(t *testing.T) {
	deep := strings.Repeat("> ", 200) + "a"
	if _, err := marked(deep).Render(t.Context(), PDF, ""); err == nil || !strings.Contains(err.Error(), "plan.md: lists and quotes") {
		t.Fatalf("got %v", err)
	}
	inOrder(t, rendered(t, marked("").with("", issue(deep)), HTML), escape(deep))
}

func BenchmarkPage(b *testing.B) {
	for _, sections := range []int{100, 1000} {
		r := marked(strings.Repeat("## Retries\n\nThe **queue** retries `upload` «three→five» times, and then it gives up on the file.\n\n"+
			"- [ ] Who is told?\n- Nobody, so far.\n\n| id | input |\n|-|-|\n| T1 | a bad file |\n\n", sections))
		b.Run(fmt.Sprint(len(r.Files[0].Sheet.Text)/1000, "KB"), func(b *testing.B) {
			for b.Loop() {
				rendered(b, r, HTML)
			}
		})
	}
}
