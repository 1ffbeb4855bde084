package studio

import (
	"fmt"
	"path/filepath"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/folder"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/verdict"
)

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
