package studio

import (
	"fmt"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/folder"
	"redline/core/session/store"
)

// Entry is a draft in a folder, with how far its review has come.
type Entry struct {
	folder.Draft
	Outcome      review.Outcome // "" unless the text on disk is what was decided
	Revised      bool           // it was decided, and has changed since
	Decided, All int            // findings; none until the review has a record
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
	entry := Entry{Draft: draft}
	log, err := store.Read[*review.Event](stateDir, draft.Path)
	state := review.Fold(log.Events)
	entry.Decided, entry.All = state.Progress()
	if err == nil && state.Decided != nil {
		var file text.File
		file, err = text.ReadFile(draft.Path)
		if entry.Revised = store.Hash(file.Text) != state.Saved; !entry.Revised {
			entry.Outcome = state.Decided.Decision.Outcome
		}
	}
	entry.Err = err
	return entry
}
