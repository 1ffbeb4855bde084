package finding

import "redline/core/doc/text"

// Edits is edits by the name of their file, each list in order and without overlap.
type Edits map[string][]text.Edit

// EditsIn is some edits of one file; nil if there are none.
func EditsIn(file string, edits ...text.Edit) Edits {
	if len(edits) == 0 {
		return nil
	}
	return Edits{file: edits}
}

// Count is the number of edits in all the files.
func (e Edits) Count() (count int) {
	for _, inFile := range e {
		count += len(inFile)
	}
	return count
}

// Fix is the change that accepting a finding makes. Its edits land together or not at all.
type Fix struct {
	// Proposal is the Markdown of an answer, a suggestion, or the reviewer's own text
	// to add. Its edits are not stored, but planned against whatever the text is by then.
	Proposal string `json:"proposal,omitempty"`
	Edits    Edits  `json:"edits,omitempty"`
	Revert   Edits  `json:"revert,omitempty"`  // lands on rejection: the change is in the text already
	By       string `json:"by,omitempty"`      // the agent that drafted it, if not whoever raised the finding
	Note     string `json:"note,omitempty"`    // what that agent says of it, or why it gave none
	Partial  bool   `json:"partial,omitempty"` // accepting it does not close the finding
	Guessed  bool   `json:"guessed,omitempty"` // never accepted in bulk or by apply
}
