package session

import (
	"redline/core/doc/markdown"
	"redline/core/session/input"
)

// Survey is some files and the findings on them, read without any record.
type Survey struct {
	Files    *Files
	Verdicts *Verdicts
	Docs     []*markdown.Doc // under their names in the review
	Notices  []string
}

// Look reads the findings as a new review would have them. Given no verdict, it
// takes those that lie beside the draft.
func Look(in input.Input, piped bool) (Survey, error) {
	s := newUnrecorded(in, Options{Piped: piped})
	survey := Survey{Files: s.Files, Verdicts: s.Verdicts}
	var err error
	if survey.Notices, err = s.Verdicts.choose(in.Verdicts, s.Review(), nil); err != nil {
		return survey, err
	}
	for _, file := range s.Files.list {
		survey.Docs = append(survey.Docs, file.Markdown)
	}
	_, _, err = s.Verdicts.inputs()
	return survey, err
}
