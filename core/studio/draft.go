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
	"sync"
	"time"

	"redline/core/config"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/folder"
	"redline/core/input"
	"redline/core/lint"
	"redline/core/markdown"
	"redline/core/process"
	"redline/core/review"
	"redline/core/store"
	"redline/core/text"
	"redline/core/verdict"
)

// Options is how a draft is opened for review.
type Options struct {
	StateDir string
	Config   config.Config
	Piped    bool
	ReadOnly bool   // only to look, also while another redline has the draft
	Base     string // a file or a git revision to show the changes since
}

// Repository is where a draft's paths start from; "" if that is not known.
func Repository(draftPath string, piped bool) string {
	if piped {
		return ""
	}
	return config.Repository(filepath.Dir(draftPath))
}

// Gather lists all that there is to decide about a draft: what the verdicts
// say, and what our own checks find. Paths are checked if a repository is given.
func Gather(doc *markdown.Doc, repo string, verdicts ...verdict.Verdict) (draft.Gathered, error) {
	checking := meanwhile(func() []finding.Finding { return lint.Check(doc, lint.Options{Repo: repo, SkipQuestions: true}) })
	g, err := draft.Gather(doc, verdicts...)
	checks := checking()
	if err != nil {
		return g, err
	}
	all := slices.Concat(checks, g.Findings) // a check keeps its id if a verdict uses the same
	finding.Identify(all)
	g.Findings = slices.Concat(all[len(checks):], all[:len(checks)])
	draft.Sort(g.Findings)
	return g, nil
}

// meanwhile starts some work on another core, and gives the wait for its result.
// A panic in it is raised again in whoever waits, who can restore the terminal.
func meanwhile[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }()
		result()
	}()
	return result
}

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
		return []string{"Resumed where you left off."}
	case s.Decided.Decision.Outcome == review.SendBack && changed:
		return []string{"A new round: what changed since you sent it back is marked."}
	case changed:
		return nil
	}
	return []string{fmt.Sprintf("This text was %s on %s.", s.Decided.Decision.Outcome.Words(), s.Decided.At.Local().Format(time.DateOnly))}
}

func (s *Session) chooseVerdicts(given []verdict.Verdict, dir string) error {
	if len(given) == 0 && s.Decided == nil && len(s.Inputs.Verdicts) > 0 {
		return s.recallVerdicts(dir)
	}
	if len(given) == 0 && !s.Piped {
		for _, path := range folder.Beside(s.File.Name) {
			v, err := input.Verdict(path)
			if err != nil {
				return err
			}
			given, s.Notices = append(given, v), append(s.Notices, "Found "+filepath.Base(path)+" beside the draft.")
		}
	}
	if len(given) == 0 && s.Saved == store.Hash(s.File.Text) {
		return s.recallVerdicts(dir) // they still speak of this very text
	}
	for _, v := range given {
		v.Name = s.inputName(v.Name)
		s.Verdicts = append(s.Verdicts, v)
	}
	return nil
}

// inputName names a file by its path from the draft, which is the same from
// whatever folder redline is run.
func (s *Session) inputName(path string) string {
	from, _ := filepath.Abs(filepath.Dir(s.File.Name)) // without a working folder no file could have been read
	to, _ := filepath.Abs(path)
	if name, err := filepath.Rel(from, to); err == nil && text.IsFile(path) {
		return name
	}
	return path
}

// Distrust marks whole inputs as untrusted, as the command line asks.
func (s *Session) Distrust(paths []string) error {
	for _, path := range paths {
		name := s.inputName(path)
		if path == input.Stdin {
			name = input.StdinName
		}
		if !slices.Contains(s.InputNames(), name) {
			return fmt.Errorf("--untrusted %s is neither the draft nor one of its verdicts", path)
		}
		if !slices.Contains(s.UntrustedInputs, name) {
			if err := s.Stage(review.Distrust(review.Subject{Input: name})); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Session) recallVerdicts(dir string) error {
	for _, kept := range s.Inputs.Verdicts {
		path := filepath.Join(dir, kept.Name)
		var file text.File
		var err error
		if text.IsFile(path) {
			file, err = text.ReadFile(path)
		} else {
			file.Text, err = s.Text(kept.Hash)
		}
		if err != nil {
			return err
		}
		v, err := verdict.Read(kept.Name, file.Text)
		if err != nil {
			return err
		}
		s.Verdicts = append(s.Verdicts, v)
	}
	return nil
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
