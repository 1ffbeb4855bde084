package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/sys/process"
	"redline/core/verdict"
)

// OpenDraft begins or resumes the review of a draft. Given no verdict, it takes
// those of the review that is under way, or else those that lie beside the draft.
func OpenDraft(in input.Input, opts Options) (*Session, error) {
	s, err := Open(Subject{File: in.File}, opts)
	if err != nil {
		return nil, err
	}
	if opts.ReadOnly && s.decidedOn(in) {
		return s, nil // beginning would reopen it, and lose sight of the decision
	}
	if err := s.begin(in, opts.Base); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// decidedOn reports whether the last decision left this very text, on these verdicts if any are given.
func (s *Session) decidedOn(in input.Input) bool {
	same := func(given verdict.Verdict, kept review.Input) bool { return store.Hash(given.Text) == kept.Hash }
	return s.Decided != nil && s.Saved == store.Hash(in.File.Text) &&
		(len(in.Verdicts) == 0 || slices.EqualFunc(in.Verdicts, s.Inputs.Verdicts, same))
}

func (s *Session) begin(in input.Input, base string) error {
	dir := filepath.Dir(s.File.Name)
	if err := s.chooseVerdicts(in.Verdicts, dir); err != nil {
		return err
	}
	repo := Repository(s.File.Name, s.Piped)
	first, err := Gather(in.Doc, repo, s.Verdicts...)
	if err != nil {
		return err
	}
	s.Warnings = first.Warnings
	s.Find = func(doc *markdown.Doc) ([]finding.Finding, error) {
		if doc.Text == in.Doc.Text {
			return first.Findings, nil
		}
		g, err := Gather(doc, repo, s.Verdicts...)
		return g.Findings, err
	}
	inputs := review.Inputs{Draft: filepath.Base(s.File.Name), Status: first.Status, Reviewer: first.Reviewer, Confidence: first.Confidence}
	var texts []string
	for _, v := range s.Verdicts {
		inputs.Verdicts, texts = append(inputs.Verdicts, review.Input{Name: v.Name, Hash: store.Hash(v.Text)}), append(texts, v.Text)
	}
	s.Notices = append(s.Notices, s.standing()...)
	if err := s.Stage(review.Begin(in.Doc, inputs, texts...)); err != nil || base == "" {
		return err
	}
	earlier, err := readBase(s.File.Name, base)
	if err != nil {
		return err
	}
	return s.Stage(review.Compare(earlier))
}

// standing says how the record stood before this opening.
func (s *Session) standing() []string {
	changed := s.ID != "" && store.Hash(s.File.Text) != s.Saved
	switch {
	case s.ID == "":
		return nil
	case s.Decided == nil && changed:
		return []string{"Resumed. The file has changed since, and your decisions are carried onto it."}
	case s.Decided == nil:
		return []string{"Resumed, with your decisions so far."}
	case s.Decided.Decision.Outcome == review.SendBack && changed:
		return []string{"A new round: what changed since you sent it back is marked."}
	case changed:
		return nil
	}
	return []string{fmt.Sprintf("This text was %s on %s.", s.Decided.Decision.Outcome.Words(), s.Decided.At.Local().Format(time.DateOnly))}
}

// readBase reads an earlier text from a file, or else from git.
func readBase(draftPath, base string) (string, error) {
	if info, err := os.Stat(base); err == nil && !info.IsDir() { // a branch may be named like a folder
		file, err := text.ReadFile(base)
		return file.Text, err
	}
	shown, err := process.Run(context.Background(), process.Command{
		Args: []string{"git", "cat-file", "--end-of-options", "blob", base + ":./" + filepath.Base(draftPath)},
		Dir:  filepath.Dir(draftPath),
	})
	if err != nil {
		return "", fmt.Errorf("--base %s is no file, and git has no %s there: %s", base, filepath.Base(draftPath), cmp.Or(text.FirstLine(shown.Stderr), err.Error()))
	}
	file, err := text.Read(base, strings.NewReader(shown.Stdout))
	return file.Text, err
}
