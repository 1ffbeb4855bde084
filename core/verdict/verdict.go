package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// Verdict is one review, read.
type Verdict struct {
	Name, Text string // as given to Read
	Status     finding.Status
	Stated     bool        // the review says so itself; otherwise the status is inferred
	Units      []text.Span // in order; they cover every non-blank byte of Text
	Remarks    []Remark
	Replies    []Reply
	Subject    string // what its title says that it reviews
	Reviewer   string
	Confidence *float64 // from 0 to 1
	Answers    []Answer
	Points     []Point
	Warnings   []string // about "it", for the caller to name
}

// Remark is a part of a review that is no finding.
type Remark struct {
	Extent text.Span
	Text   string
	Unsure bool // it may well be a finding
}

// Reply is an answer to a point of the last feedback, by that finding's id.
type Reply struct{ Finding, Text string }

// Answer is the reviewer's answer to one of the draft's open questions.
type Answer struct {
	Question string // as the reviewer restated it: whole, shortened, a topic or empty
	Number   int    // of the question, from 1; 0 when the reviewer gave none
	Text     string // well-formed Markdown, without the RESOLVED label
}

// Point is a finding that has not been pinned to the draft yet.
type Point struct {
	finding.Finding
	Cites         string // words for the place, given apart from the body
	Quote         string // text of the draft that it quotes
	Line, EndLine int    // lines that it names, or 0
	Joined        int    // bytes that end its body but come from elsewhere in the review, and so cite nothing
	Pinned        bool   // a tool gave the lines, so they outrank what its prose cites
	File          string // that a tool or JSON names
	Addition      string // the very text that the reviewer gives to add
	Replacements  []Replacement
}

// Replacement is text of the draft and what the reviewer wants in its place.
type Replacement struct {
	Old  string `json:"old"`
	New  string `json:"new"`
	File string `json:"file,omitempty"`
}

// Read reads a review in any form. It fails only past a limit.
func Read(name, text string) (Verdict, error) {
	r := &reader{Verdict: Verdict{Name: name, Text: text}}
	src := plain(strings.TrimPrefix(text, "\ufeff"))
	r.read(src)
	if r.err == nil {
		r.conclude(src)
	}
	if r.err != nil {
		return Verdict{Name: name, Text: text, Status: finding.Unknown}, fmt.Errorf("%s: %w", name, r.err)
	}
	return r.Verdict, nil
}

// reader gathers what a review says. Which points count depends on the decision,
// and the decision on the points, so nothing is judged until all is read.
type reader struct {
	Verdict
	statements []statement
	candidates []candidate
	remedies   []remedy
	obstacle   string // why the text could state no decision
	rationale  string // a JSON verdict's reason in prose
	listed     bool   // JSON gave its list of findings, even if an empty one
	approving  bool   // some statement so far approves the whole
	depth      int
	lines      int // of Markdown, in all the texts read
	fields     int // that could hold a decision
	values     int // read from JSON
	err        error
}

// maxWrapping is how many fences and JSON strings deep a review may lie.
const maxWrapping = 4

// read reads a whole review, or one that was found inside another text.
func (r *reader) read(src string) {
	if r.depth++; r.depth <= maxWrapping && r.err == nil {
		inside, outside, wrapped := unwrap(src)
		if !wrapped {
			inside, outside, wrapped = afterPreamble(src)
		}
		switch {
		case isJSON(src):
			r.readJSON(src)
		case isPatch(src):
			r.readPatch(src)
		case wrapped:
			r.read(inside)
			r.readChat(outside)
		default:
			r.readMarkdown(src)
		}
	}
	r.depth--
}

// readChat reads the talk around a review, which can only add to its decision.
func (r *reader) readChat(src string) {
	points := len(r.candidates)
	if r.readMarkdown(src); points > 0 {
		r.candidates = r.candidates[:points]
	}
}

// Weighing a line costs far more than parsing it, and a field is weighed with
// the lines below it. Both limits leave room for finding.Max findings.
const (
	maxLines  = 10 * finding.Max
	maxFields = 2 * finding.Max
)

var (
	errTooManyLines  = errors.New("it is over the limit of 100,000 lines a verdict; split it")
	errTooManyFields = errors.New("it is over the limit of 20,000 fields such as Status; split it")
)

func (r *reader) readMarkdown(src string) {
	if r.lines += 1 + strings.Count(src, "\n"); r.lines > maxLines {
		r.err = errTooManyLines
		return
	}
	doc, err := markdown.Parse(src)
	if err == nil {
		doc, err = tidy(doc)
	}
	if err != nil {
		r.err = err
		return
	}
	p := page{reader: r, doc: doc}
	p.closing = p.closingOffset()
	root := p.outline()
	if len(root.children) > 0 && root.children[0].isTop {
		r.Subject = cmp.Or(r.Subject, reviewed(root.children[0].name))
	}
	p.readDecision(root)
	p.readSection(root, scope{standing: loose})
}

// page is the reader at work on one Markdown text.
type page struct {
	*reader
	doc     *markdown.Doc
	closing int // where the review's last words start
}

func (r *reader) add(c candidate) {
	if !c.declared && c.isFiller() {
		return
	}
	if len(r.candidates)+len(r.Answers) >= finding.Max {
		r.err = finding.ErrTooMany
		return
	}
	r.candidates = append(r.candidates, c)
}

func (r *reader) conclude(src string) {
	if len(r.candidates)+len(r.Answers) > finding.Max {
		r.err = finding.ErrTooMany
		return
	}
	decision := decide(r.statements)
	kept := choose(r.candidates, decision.status == finding.Approved)
	if checked := decision.against(kept); checked.status != decision.status {
		decision, kept = checked, choose(r.candidates, false)
	}
	r.Status, r.Stated = decision.status, decision.status != finding.Unknown
	if r.Status == finding.Unknown && !slices.ContainsFunc(kept, func(c candidate) bool { return !c.prose }) {
		kept = nil // plain prose that decides nothing may be no review at all
	}
	for _, c := range kept {
		r.Points = append(r.Points, c.point(r.Status))
	}
	if len(kept) > 0 && kept[0].standing != lastResort { // or else the remedies are the findings
		for _, m := range r.remedies {
			m.join(r.Points)
		}
	}
	if inside, outside, wrapped := unwrap(src); wrapped && strings.TrimSpace(outside) == "" {
		src = inside
	}
	if strings.TrimSpace(src) == "" {
		r.obstacle = "it is empty"
	} else if len(r.Points)+len(r.Answers) == 0 && r.Status != finding.Approved && (!r.listed || r.rationale != "") {
		r.Points = []Point{r.whole(src)}
	}
	for i := range r.Points {
		p := &r.Points[i]
		if p.Source = finding.FromVerdict; p.Origins == nil {
			p.Origins = []finding.Origin{{}}
		}
		for n := range p.Origins {
			p.Origins[n].Name = r.Name
		}
	}
	if r.Status == finding.Unknown {
		why := cmp.Or(r.obstacle, decision.doubt, "it states no decision, such as a line `Verdict: APPROVED`")
		r.Warnings = append(r.Warnings, "its status is unknown: "+why)
	}
}

// whole is the one finding of a review in which no others could be told apart.
func (r *reader) whole(src string) Point {
	body := cmp.Or(strings.TrimSpace(r.rationale), strings.TrimSpace(src))
	if r.Status == finding.Unknown {
		return Point{Finding: finding.Finding{Kind: finding.Comment, Severity: finding.Minor, Body: body}}
	}
	if heading, rest, _ := strings.Cut(body, "\n"); strings.HasPrefix(heading, "#") && rest != "" {
		body = strings.TrimSpace(rest)
	}
	return Point{Finding: finding.Finding{Kind: finding.Issue, Severity: finding.Blocking, Body: body}}
}
