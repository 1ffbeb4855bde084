package agent

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

// Report is a panel's critiques as one verdict, in the JSON form that
// core/verdict reads. In Markdown, a critic's words could pass for its structure.
type Report struct {
	Verdict  finding.Status  `json:"verdict"`
	Reviewer string          `json:"reviewer"`
	Findings []reportFinding `json:"findings"`
	Answers  []reportAnswer  `json:"answers"`
	Panel    reportPanel     `json:"panel"`
}

type reportFinding struct {
	Kind         finding.Kind     `json:"kind"`
	Severity     finding.Severity `json:"severity"`
	Critics      []string         `json:"critics"`
	Title        string           `json:"title,omitempty"`
	Body         string           `json:"body,omitempty"`
	Proposal     string           `json:"proposal,omitempty"`
	Path         string           `json:"path,omitempty"`
	Location     string           `json:"location,omitempty"`
	Quote        string           `json:"quote,omitempty"`
	Line         int              `json:"line,omitempty"`
	EndLine      int              `json:"end_line,omitempty"`
	Replacements []wireEdit       `json:"replacements,omitempty"`
}

type reportAnswer struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// reportPanel is the pipeline's CritiqueSwarmResult, with what each call used.
type reportPanel struct {
	SchemaVersion int                    `json:"schema_version"`
	Consensus     finding.Status         `json:"consensus_recommendation"`
	Tally         map[finding.Status]int `json:"tally"`
	Critiques     []reportCritique       `json:"critiques"`
}

type reportCritique struct {
	Model      string         `json:"model"`
	Role       string         `json:"role,omitempty"`
	Vote       finding.Status `json:"vote,omitempty"`
	Score      *float64       `json:"score"`
	Rationale  string         `json:"rationale"`
	FromMemory bool           `json:"from_memory,omitempty"`
	Error      string         `json:"error,omitempty"`
	Usage
}

// Report joins the critiques. Its verdict is the Status of the panel.
func (p Panel) Report() Report {
	r := Report{
		Verdict: p.Status(), Findings: []reportFinding{}, Answers: []reportAnswer{},
		Panel: reportPanel{SchemaVersion: 1, Consensus: p.Consensus(), Tally: p.Tally()},
	}
	var reviewers []string
	raised := map[string]int{}
	for _, o := range p {
		critique := reportCritique{Model: o.Agent, Role: o.Role, Score: o.Score, Rationale: o.Message, FromMemory: o.FromMemory, Usage: o.Usage}
		if o.Err != nil {
			critique.Error = o.Err.Error()
		} else {
			critique.Vote, reviewers = o.Verdict.Status, append(reviewers, o.Agent)
		}
		r.take(o.Verdict, raised)
		r.Panel.Critiques = append(r.Panel.Critiques, critique)
	}
	r.Reviewer = strings.Join(reviewers, ", ")
	return r
}

// take adds one critic's review. raised has the index of each finding and answer so far, by
// its content, so that one that several critics raise is listed once.
func (r *Report) take(v verdict.Verdict, raised map[string]int) {
	for _, p := range v.Points {
		f := reportFinding{p.Kind, p.Severity, nil, p.Title, p.Body, p.Fix.Proposal, p.File, p.Cites, p.Quote, p.Line, p.EndLine, nil}
		for _, pair := range p.Replacements {
			f.Replacements = append(f.Replacements, wireEdit{File: pair.File, Find: pair.Old, Replace: pair.New})
		}
		content := fmt.Sprintf("%#v", f)
		if _, again := raised[content]; !again {
			raised[content], r.Findings = len(r.Findings), append(r.Findings, f)
		}
		if listed := &r.Findings[raised[content]]; !slices.Contains(listed.Critics, v.Name) {
			listed.Critics = append(listed.Critics, v.Name)
		}
	}
	for _, a := range v.Answers {
		if a.Question == "" && a.Number > 0 {
			a.Question = "Q" + strconv.Itoa(a.Number)
		}
		answer := reportAnswer{a.Question, a.Text}
		content := fmt.Sprintf("%#v", answer)
		if _, again := raised[content]; !again || a.Question == "" {
			raised[content], r.Answers = len(r.Answers), append(r.Answers, answer)
		}
	}
}

// Summary is an opinion in a line, such as "revise, 6/10, 3 findings, $0.0210".
func (o Opinion) Summary() string {
	if o.Err != nil && o.Verdict.Text == "" {
		return "no critique, " + o.Usage.String()
	}
	if o.Err != nil {
		return fmt.Sprintf("cut off after %s, %s", text.Count(len(o.Verdict.Points), "finding"), o.Usage)
	}
	score := "no score"
	if o.Score != nil {
		score = fmt.Sprintf("%g/10", *o.Score)
	}
	return fmt.Sprintf("%s, %s, %s, %s", o.Verdict.Status, score, text.Count(len(o.Verdict.Points), "finding"), o.Usage)
}
