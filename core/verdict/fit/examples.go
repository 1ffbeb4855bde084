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

// readWild reads the real reviews whose key gives the lines of each finding. It never opens those kept for checking.
func readWild(folder string) ([]*review, error) {
	keys, err := readLines[key](filepath.Join(folder, "key.jsonl"))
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
		r, err := withCopies(key, string(src))
		if err != nil {
			return nil, err
		}
		r.weight, r.share = 1.5, 2
		reviews = append(reviews, r)
	}
	return reviews, err
}

// shortSample is the size in bytes below which a sample counts as short. Most of those are written to look like approvals.
const shortSample = 900

// readLabelled reads the labelled samples. Each opens with "@@ status" and the statuses that are right for it.
// A line such as "@@ finding minor" or "@@ optional" labels those up to the next that starts with "@@".
func readLabelled(folder string) ([]*review, error) {
	files, err := filesIn(folder)
	var reviews []*review
	for _, file := range files {
		r, err := withCopies(cutLabels(file.Name, string(file.Data)))
		if err != nil {
			return nil, err
		}
		if len(r.text) < shortSample {
			r.share = 0.5 // the short ones are many
		}
		reviews = append(reviews, r)
	}
	return reviews, err
}

// filesIn is the files of all the archives in a folder.
func filesIn(folder string) (files []txtar.File, err error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.txtar"))
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, archive.Files...)
	}
	return files, err
}

func cutLabels(name, labelled string) (key, string) {
	k := key{ID: name, Repo: name}
	var lines []string
	end := new(int) // of the range that is open
	for line := range strings.Lines(labelled) {
		label := append(strings.Fields(line), "", "", "")
		switch {
		case label[0] != "@@":
			lines = append(lines, line)
			*end = len(lines)
		case label[1] == "status":
			k.Status = finding.Status(label[2])
			for _, also := range label[3:] {
				k.Also = append(k.Also, finding.Status(also))
			}
		case label[1] == "finding":
			k.Findings = append(k.Findings, keyFinding{Line: len(lines) + 1, Severity: finding.Severity(label[2])})
			end = &k.Findings[len(k.Findings)-1].End
		case label[1] == "optional":
			k.Optional = append(k.Optional, [2]int{len(lines) + 1})
			end = &k.Optional[len(k.Optional)-1][1]
		default:
			end = new(int)
		}
	}
	return k, strings.Join(lines, "")
}

type pairKey struct {
	ID             string
	Status         finding.Status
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
		r, err := newReview(key.ID, "pairs", string(src))
		if err != nil {
			return nil, err
		}
		if key.Blocking != nil && key.High != nil && !strings.HasPrefix(r.tree.Text, "{") && r.labelByCount(key) {
			r.setStatus(key.Status, nil)
			r.share = 0.4 // they are many, and all from one pipeline
			r.allow()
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
		case r.labels[i] != remark || u.Shape != segment.Item || u.SaysNone && !u.Bold:
		case slices.ContainsFunc(key.Suggestions, func(s string) bool { return strings.HasPrefix(said, words.Key(s)) }) && !isSerious:
			r.mark(u, isFound)
		case isSerious && *key.Blocking+*key.High > 0 && c.Above&wording.Checks == 0 && u.Bold && u.RestWords().Opening()&(wording.Good|wording.Nothing) == 0 && !segment.SaysNone(u.RestWords()):
			r.mark(u, isFound)
			r.blocking[i] = c.Severity == finding.Blocking
			issues++
		case c.Role == wording.Questions, c.Role == wording.Advice && key.Optional > 0:
			r.labels[i] = optional
		}
	}
	return issues == *key.Blocking+*key.High
}

// readSamples reads the package's own test reviews. Each line of what a test wants quotes the unit that opens a finding.
func readSamples(folder string) ([]*review, error) {
	files, err := filesIn(folder)
	var reviews []*review
	for pair := range slices.Chunk(files, 2) {
		src := string(pair[0].Data)
		if !strings.HasSuffix(pair[0].Name, ".md") || strings.HasPrefix(src, "```") || strings.HasPrefix(src, "{") {
			continue
		}
		r, err := newReview(pair[0].Name, "samples", src)
		if err != nil {
			return nil, err
		}
		copied, err := withCopies(r.labelByQuotes(string(pair[1].Data), src), src)
		if err != nil {
			return nil, err
		}
		r.weight, r.share = 2, 4 // each stands for a form that is rare among the others
		r.copies = copied.copies // its own labels are exact, even where findings share a line
		r.allow()
		reviews = append(reviews, r)
	}
	return reviews, err
}

// labelByQuotes also gives the labels as a key, by lines.
func (r *review) labelByQuotes(want, src string) key {
	k, lines := r.key, text.IndexLines(src)
	k.Status = finding.Status(text.FirstLine(want))
	r.setStatus(k.Status, nil)
	for line := range strings.Lines(want) {
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if len(parts) < 3 || parts[0] == "answer" || parts[0] == "comment" {
			continue
		}
		at := slices.IndexFunc(r.tree.Units, func(u *segment.Unit) bool {
			return (r.labels[u.Index] == remark || r.labels[u.Index] == goesOn) && strings.Contains(u.Text, parts[2])
		})
		if at >= 0 && r.tree.Units[at].Shape == segment.Row { // which may only be an index of the headings below
			at += 1 + slices.IndexFunc(r.tree.Units[at+1:], func(u *segment.Unit) bool { return u.Shape == segment.Heading && strings.Contains(u.Text, parts[2]) })
		}
		if at < 0 {
			continue
		}
		u := r.tree.Units[at]
		end := u.Extent.End
		for _, next := range u.Parent.Children[slices.Index(u.Parent.Children, u)+1:] {
			if !next.IsField || next.Head == u.Head || next.Tag != 0 && u.Tag != 0 && !next.HeadWords.Has(wording.Severity) {
				break
			}
			r.mark(next, goesOn) // its fields, unless the test quotes one later
			end = next.Extent.End
		}
		first, last := lines.Range(text.Span{Start: r.source.Origin(u.Extent.Start), End: r.source.Origin(end)})
		if parts[0] == "maybe" {
			copy(r.labels[at:], slices.Repeat([]label{optional}, len(r.tree.Within(u))))
			k.Optional = append(k.Optional, [2]int{first, last})
			continue
		}
		r.mark(u, isFound)
		r.blocking[at] = parts[1] == string(finding.Blocking)
		k.Findings = append(k.Findings, keyFinding{first, last, finding.Severity(parts[1])})
	}
	return k
}
