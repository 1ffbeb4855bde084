package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// label is what a key says of a unit.
type label int

const (
	remark   label = iota
	isFound        // the unit is exactly one finding
	inside         // it is part of a finding
	optional       // it may count or not
)

// review is a labelled review.
type review struct {
	name, repository string
	source           *segment.Source
	tree             *segment.Tree
	labels           []label
	blocking         map[int]bool // by a finding's unit
	missed           int          // findings of the key at which no unit starts
	weight           float64
	isCopy           bool // of a wild review, in another form
}

func newReview(name, repository, src string, weight float64) (*review, error) {
	source := (&segment.Source{Text: src}).Plain().ForSplitting()
	tree, err := segment.Split(source.Text)
	if err != nil {
		return nil, err
	}
	return &review{name: name, repository: repository, source: source, tree: tree, labels: make([]label, len(tree.Units)), blocking: map[int]bool{}, weight: weight}, nil
}

func (r *review) mark(u *segment.Unit) {
	for i := u.Index; i <= u.Last; i++ {
		r.labels[i] = inside
	}
	r.labels[u.Index] = isFound
}

func readLines[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var rows []T
	for decoder := json.NewDecoder(file); ; {
		var row T
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
}

type wildKey struct {
	ID, Repo, Part string
	Optional       [][2]int
	Findings       []keyFinding
}

type keyFinding struct {
	Line, End int
	Severity  finding.Severity
}

// readWild reads the real reviews whose key gives the lines of each finding. It never opens those kept for checking.
func readWild(folder string) ([]*review, error) {
	keys, err := readLines[wildKey](filepath.Join(folder, "key.jsonl"))
	var reviews []*review
	for _, key := range keys {
		if key.Part != "work" {
			continue
		}
		src, err := os.ReadFile(filepath.Join(folder, key.ID, "verdict.md"))
		if errors.Is(err, os.ErrNotExist) {
			continue // it is JSON, which needs no classifier
		} else if err != nil {
			return nil, err
		}
		all, err := inEachForm(key, string(src), 1)
		if err != nil {
			return nil, err
		}
		reviews = append(reviews, all...)
	}
	return reviews, err
}

// inEachForm is a review, and then its copies.
func inEachForm(key wildKey, src string, weight float64) (reviews []*review, err error) {
	for i, form := range forms(src, key.ID) {
		r, err := newReview(key.ID, key.Repo, form, weight)
		if err != nil {
			return nil, err
		}
		r.labelByLines(key, form)
		if i > 0 {
			r.isCopy, r.weight = true, weight*copyWeight
		}
		reviews = append(reviews, r)
	}
	return reviews, nil
}

func (r *review) labelByLines(key wildKey, src string) {
	lines := text.IndexLines(src)
	within := func(first, last int) (units []*segment.Unit) {
		for _, u := range r.tree.Units {
			if line, _ := lines.Range(text.Span{Start: r.source.Origin(u.Own.Start), End: r.source.Origin(u.Own.Start) + 1}); first <= line && line <= last {
				units = append(units, u)
			}
		}
		return units
	}
	for _, span := range key.Optional {
		for _, u := range within(span[0], span[1]) {
			r.labels[u.Index] = optional
		}
	}
	for _, f := range key.Findings {
		units := within(f.Line, f.End)
		if len(units) == 0 {
			r.missed++
			continue
		}
		for _, u := range units {
			if !units[0].Extent.Contains(u.Extent) {
				r.labels[u.Index] = remark // the segmenter has parted it from its finding
			}
		}
		r.mark(units[0])
		r.blocking[units[0].Index] = f.Severity == finding.Blocking
	}
}

type pairKey struct {
	ID             string
	Blocking, High *int
	Suggestions    []string
	Optional       int `json:"optional_suggestions"`
}

// readPairs reads the verdicts of one pipeline, whose key has the opening words of each suggestion and only
// a count of issues. Titled items under a serious heading are taken for those issues, where the count agrees.
func readPairs(corpus string) ([]*review, error) {
	keys, err := readLines[pairKey](filepath.Join(corpus, "pairs.jsonl"))
	var reviews []*review
	for _, key := range keys {
		src, err := os.ReadFile(filepath.Join(corpus, "pairs", key.ID, "verdict.md"))
		if err != nil {
			return nil, err
		}
		r, err := newReview(key.ID, "pairs", string(src), pairWeight)
		if err != nil {
			return nil, err
		}
		if key.Blocking != nil && key.High != nil && !strings.HasPrefix(r.tree.Text, "{") && r.labelByCount(key) {
			reviews = append(reviews, r)
		}
	}
	return reviews, err
}

func (r *review) labelByCount(key pairKey) bool {
	issues, contexts := 0, classify.Contexts(r.tree)
	for i, u := range r.tree.Units {
		c, said := contexts[i], words.Key(u.Text)
		isSerious := c.Role == wording.Issues && (c.Severity == finding.Blocking || c.Severity == finding.High)
		switch {
		case r.labels[i] != remark || u.Shape != segment.Item || u.SaysNone() && !u.Bold:
		case slices.ContainsFunc(key.Suggestions, func(s string) bool { return strings.HasPrefix(said, words.Key(s)) }) && !isSerious:
			r.mark(u)
		case isSerious && *key.Blocking+*key.High > 0 && c.Above&wording.Checks == 0 && u.Bold && u.RestWords().Opening()&(wording.Good|wording.Nothing) == 0 && !segment.SaysNone(u.RestWords()):
			r.mark(u)
			issues++
		case c.Role == wording.Questions, c.Role == wording.Advice && key.Optional > 0:
			r.labels[i] = optional
		}
	}
	return issues == *key.Blocking+*key.High
}

// readSamples reads the package's own test reviews. Each line of what a test wants quotes the unit that opens a finding.
func readSamples(folder string) ([]*review, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.txtar"))
	var reviews []*review
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		for pair := range slices.Chunk(archive.Files, 2) {
			src := string(pair[0].Data)
			if !strings.HasSuffix(pair[0].Name, ".md") || strings.HasPrefix(src, "```") || strings.HasPrefix(src, "{") {
				continue
			}
			r, err := newReview(pair[0].Name, "sample "+pair[0].Name, src, sampleWeight)
			if err != nil {
				return nil, err
			}
			all, err := inEachForm(r.labelByQuotes(string(pair[1].Data), src), src, sampleWeight)
			if err != nil {
				return nil, err
			}
			all[0] = r // whose labels are exact, even where findings share a line
			reviews = append(reviews, all...)
		}
	}
	return reviews, err
}

// labelByQuotes also gives the labels as a key, by lines.
func (r *review) labelByQuotes(want, src string) wildKey {
	key, lines := wildKey{ID: r.name, Repo: r.repository}, text.IndexLines(src)
	for line := range strings.Lines(want) {
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if len(parts) < 3 || parts[0] == "answer" || parts[0] == "comment" {
			continue
		}
		at := slices.IndexFunc(r.tree.Units, func(u *segment.Unit) bool { return r.labels[u.Index] == remark && strings.Contains(u.Text, parts[2]) })
		if at >= 0 && r.tree.Units[at].Shape == segment.Row { // which may only be an index of the headings below
			at += 1 + slices.IndexFunc(r.tree.Units[at+1:], func(u *segment.Unit) bool { return u.Shape == segment.Heading && strings.Contains(u.Text, parts[2]) })
		}
		if at < 0 {
			r.missed++
			continue
		}
		u := r.tree.Units[at]
		first, last := lines.Range(text.Span{Start: r.source.Origin(u.Extent.Start), End: r.source.Origin(u.Extent.End)})
		if parts[0] == "maybe" {
			copy(r.labels[at:], slices.Repeat([]label{optional}, len(r.tree.Within(u))))
			key.Optional = append(key.Optional, [2]int{first, last})
			continue
		}
		r.mark(u)
		r.blocking[at] = parts[1] == string(finding.Blocking)
		key.Findings = append(key.Findings, keyFinding{Line: first, End: last})
	}
	return key
}
