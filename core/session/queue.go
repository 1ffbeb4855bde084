package session

import (
	"fmt"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/folder"
)

// Entry is a review in a folder, with how far it has come.
type Entry struct {
	folder.Draft
	Outcome      review.Outcome // "" unless the texts on disk are what was decided
	Revised      bool           // it was decided, and has changed since
	Decided, All int            // findings; none until the review has a record
	Blockers     int            // that are open in the record
	Err          error          // why the record or the draft could not be read
}

// Queue lists the drafts in a folder.
func Queue(dir, stateDir string) ([]Entry, error) {
	drafts, err := folder.List(dir)
	if err != nil {
		return nil, err
	}
	if len(drafts) == 0 {
		return nil, fmt.Errorf("%s holds no Markdown draft; name a draft, or another folder", dir)
	}
	entries := make([]Entry, len(drafts))
	for i, draft := range drafts {
		entries[i] = Progress(draft, stateDir)
	}
	return entries, nil
}

// Progress reads a draft's record. What cannot be read is the entry's Err.
func Progress(draft folder.Draft, stateDir string) Entry {
	log, err := Records(stateDir).Read(draft.Path, "")
	r := review.Fold(log.Events, review.Policy{})
	entry := Entry{Draft: draft, Err: err, Blockers: len(r.Findings.Where((*review.Item).Blocks))}
	entry.Decided, entry.All = r.Findings.Progress()
	if err != nil || r.Decided == nil {
		return entry
	}
	for _, d := range r.Documents {
		file, err := text.ReadFile(log.Place.Path(d.Name))
		entry.Revised = entry.Revised || err != nil || text.Hash(file.Text) != d.Saved
	}
	if !entry.Revised {
		entry.Outcome = r.Decided.Decision.Outcome
	}
	return entry
}
