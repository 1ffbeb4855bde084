package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/verdict"
)

// contribution is what an agent can put in a review.
type contribution struct {
	Findings []findingInput `json:"findings,omitempty" jsonschema:"Your own points, for the person to accept or reject."`
	Replies  []reply        `json:"replies,omitempty" jsonschema:"Your answers to findings, shown under each."`
}

type findingInput struct {
	Text     string           `json:"text" jsonschema:"The point, in a sentence or two."`
	Kind     finding.Kind     `json:"kind,omitempty" jsonschema:"issue (the default), suggestion, question or comment."`
	Severity finding.Severity `json:"severity,omitempty" jsonschema:"minor (the default), high or blocking."`
	File     string           `json:"file,omitempty" jsonschema:"Which of the files it is about; the first by default."`
	Quote    string           `json:"quote,omitempty" jsonschema:"The exact words that it is about."`
	Line     int              `json:"line,omitempty" jsonschema:"The line that it is about, from 1."`
	Edits    []editInput      `json:"edits,omitempty" jsonschema:"The change that you propose. It is made only if the person accepts it."`
}

type editInput struct {
	Old  string `json:"old" jsonschema:"Text that stands exactly once in the file."`
	New  string `json:"new" jsonschema:"What is to stand in its place."`
	File string `json:"file,omitempty" jsonschema:"The finding's file by default."`
}

type reply struct {
	Finding string `json:"finding" jsonschema:"An id from finding_ids, or from an earlier decision's findings."`
	Text    string `json:"text"`
}

// agentVerdict is redline's own JSON form of a verdict. Its status is always
// unknown, so that an agent cannot have its own work shown as approved.
type agentVerdict struct {
	Status   finding.Status   `json:"status"`
	Stated   bool             `json:"status_stated"`
	Findings []verdictFinding `json:"findings"`
	Replies  []reply          `json:"replies,omitempty"`
}

type verdictFinding struct {
	ID           string                `json:"id"`
	Kind         finding.Kind          `json:"kind"`
	Severity     finding.Severity      `json:"severity"`
	Text         string                `json:"text"`
	Path         string                `json:"path"`
	Line         int                   `json:"line,omitempty"`
	Quote        string                `json:"quote,omitempty"`
	Replacements []verdict.Replacement `json:"replacements,omitempty"`
}

type addInput struct {
	ID string `json:"review_id"`
	contribution
}

type addOutput struct {
	Findings []string `json:"finding_ids" jsonschema:"The ids of these findings, in order."`
}

func (s *server) add(_ context.Context, in addInput) (addOutput, error) {
	r, err := s.find(in.ID)
	if err != nil {
		return addOutput{}, err
	}
	ids, err := s.contribute(r, in.contribution)
	return addOutput{Findings: ids}, err
}

// contribute rewrites the verdict, which the screen watches. It adds everything or nothing.
func (s *server) contribute(r *review, c contribution) (ids []string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.isOpen() {
		return nil, errors.New("this review has closed; call wait_for_decision to learn how")
	}
	v := agentVerdict{Status: finding.Unknown, Findings: append([]verdictFinding{}, r.verdict.Findings...), Replies: slices.Concat(r.verdict.Replies, c.Replies)}
	known := map[string]bool{}
	for _, f := range v.Findings {
		known[f.ID] = true
	}
	files := reviewFiles{server: s, review: r, texts: map[string]string{}}
	ids = []string{}
	for n, given := range c.Findings {
		f, err := files.findingOf(given)
		if err != nil {
			return nil, fmt.Errorf("nothing was added, because of finding %d: %w", n+1, err)
		}
		ids = append(ids, f.ID)
		if !known[f.ID] { // an agent may repeat a call whose answer it missed
			v.Findings = append(v.Findings, f)
		}
		known[f.ID] = true
	}
	encoded, _ := json.MarshalIndent(v, "", "  ") // strings and numbers always encode
	// The screen would pass over a verdict that is beyond its limits in silence.
	if _, err := verdict.Read("the review's findings", string(encoded)); err != nil {
		return nil, fmt.Errorf("nothing was added: %w", err)
	}
	if err := store.WriteFile(r.verdictFile(), encoded); err != nil {
		return nil, err
	}
	r.verdict = v
	return ids, nil
}

// reviewFiles finds and reads the files that one call names, each once.
type reviewFiles struct {
	server *server
	review *review
	texts  map[string]string
}

func (files reviewFiles) findingOf(given findingInput) (verdictFinding, error) {
	f := verdictFinding{
		Kind: cmp.Or(given.Kind, finding.Issue), Severity: cmp.Or(given.Severity, finding.Minor),
		Text: given.Text, Line: max(given.Line, 0), Quote: given.Quote,
	}
	switch {
	case strings.TrimSpace(f.Text) == "":
		return f, errors.New("it has no text")
	case !slices.Contains([]finding.Kind{finding.Issue, finding.Suggestion, finding.Question, finding.Comment}, f.Kind):
		return f, errors.New("its kind must be issue, suggestion, question or comment")
	case !slices.Contains([]finding.Severity{finding.Minor, finding.High, finding.Blocking}, f.Severity):
		return f, errors.New("its severity must be minor, high or blocking")
	}
	path, err := files.find(given.File)
	if err != nil {
		return f, err
	}
	f.Path = files.nameOf(path)
	for _, edit := range given.Edits {
		replacement, err := files.replacementOf(cmp.Or(edit.File, given.File), edit)
		if err != nil {
			return f, err
		}
		f.Replacements = append(f.Replacements, replacement)
	}
	content, _ := json.Marshal(f) // strings and numbers always encode
	f.ID = "agent-" + text.Hash(string(content))[:10]
	return f, nil
}

func (files reviewFiles) replacementOf(name string, edit editInput) (verdict.Replacement, error) {
	path, err := files.find(name)
	if err != nil {
		return verdict.Replacement{}, err
	}
	if _, isRead := files.texts[path]; !isRead {
		file, err := input.Read(nil, path)
		if err != nil {
			return verdict.Replacement{}, err
		}
		files.texts[path] = text.WithLineEnd(file.Text, "\n")
	}
	old := text.WithLineEnd(edit.Old, "\n")
	if old == "" {
		return verdict.Replacement{}, errors.New("an edit's old text is empty; to insert, quote the words beside the place and repeat them in new")
	}
	if times := strings.Count(files.texts[path], old); times != 1 {
		return verdict.Replacement{}, fmt.Errorf("%q stands %d times in %s; quote words that stand there exactly once", text.Excerpt(old), times, files.nameOf(path))
	}
	return verdict.Replacement{Old: old, New: edit.New, File: files.nameOf(path)}, nil
}

// find gives the path of one of the review's files; with no name, the first.
func (files reviewFiles) find(name string) (string, error) {
	if files.review.isText {
		return files.review.files[0], nil
	}
	path, err := files.server.locate(cmp.Or(name, files.review.files[0]))
	if err == nil && !slices.Contains(files.review.files, path) {
		return "", fmt.Errorf("%s is not one of the review's files", name)
	}
	return path, err
}

// nameOf is the name that the screen gives a file: its path from the first file's folder.
func (files reviewFiles) nameOf(path string) string {
	name, _ := filepath.Rel(filepath.Dir(files.review.files[0]), path) // both lie in one project
	return filepath.ToSlash(name)
}
