package session

import (
	"cmp"
	"slices"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/track"
	"redline/core/output/export"
	"redline/core/output/report"
	"redline/core/review"
)

// Texts gives the texts that a review has kept.
type Texts interface {
	Text(hash string) (string, error)
}

// Subject is a review, decided, for core/output/report. Its names start from a folder.
func Subject(r *review.Review, texts Texts, folder string) (report.Subject, error) {
	originals, err := originalsOf(r, texts)
	return report.Subject{Review: r, Folder: folder, Original: originals}, err
}

// originalsOf gives the text that each file began the round with.
func originalsOf(r *review.Review, texts Texts) (map[string]string, error) {
	originals := map[string]string{}
	for _, d := range r.Documents {
		hash := d.Version
		for _, v := range slices.Backward(r.Versions[r.RoundStart:]) {
			if v.File == d.Name && v.Made.Parts != nil {
				hash = v.Parent
			}
		}
		src, err := texts.Text(hash)
		if err != nil {
			return nil, err
		}
		originals[d.Name] = src
	}
	return originals, nil
}

// Changelog says how a version differs from its parent.
func Changelog(texts Texts, v review.Version) (markdown.Changelog, error) {
	var docs [2]*markdown.Doc
	for i, hash := range []string{v.Parent, v.Hash} {
		src, err := texts.Text(hash)
		if err != nil {
			return markdown.Changelog{}, err
		}
		if docs[i], err = markdown.Parse(src); err != nil {
			return markdown.Changelog{}, err
		}
	}
	return markdown.Compare(docs[0], docs[1]), nil
}

// Export is the review as it stands, for core/output/export.
func (s *Session) Export() (export.Review, error) {
	r := s.Review()
	originals, err := originalsOf(r, s)
	var out export.Review
	for _, d := range r.Documents {
		out.Files = append(out.Files, export.File{Name: d.Name, Draft: s.Files.Get(d.Name), Sheet: exportedSheet(r, d), Original: originals[d.Name]})
	}
	if len(r.Inputs.Verdicts) > 0 {
		out.Status = r.Inputs.Status
	}
	for _, item := range r.Findings.Where(func(i *review.Item) bool { return i.Disposition != review.SetAside }) {
		out.Findings = append(out.Findings, exportedFinding(item))
	}
	if e := r.Decided; e != nil {
		out.Decision = map[review.Outcome]export.Decision{review.Approve: export.Approved, review.SendBack: export.SentBack, review.Reject: export.Rejected}[e.Decision.Outcome]
		out.Decider, out.Reason = string(e.Actor.Role), e.Decision.Reason
		if e.Actor.Role == review.ByPerson {
			out.Decider = cmp.Or(e.Actor.Name, "a person")
		}
		out.Decider += " on " + e.At.Local().Format(time.DateOnly)
	}
	return out, err
}

// exportedSheet leaves out what our own checks offer, which is no one's proposal until the person takes it up.
func exportedSheet(r *review.Review, d *review.Document) track.Sheet {
	sheet := r.Sheet(d, "")
	sheet.Changes = slices.DeleteFunc(sheet.Changes, func(c track.Change) bool {
		item := r.Findings.Get(c.Finding)
		return c.State == track.Pending && item != nil && item.IsOwnCheck() && !item.HasOffer()
	})
	return sheet
}

func exportedFinding(item *review.Item) export.Finding {
	f := export.Finding{Finding: item.Finding, State: item.State()}
	for _, note := range item.Thread {
		f.Notes = append(f.Notes, note.Note)
	}
	if item.Note != "" {
		f.Notes = append(f.Notes, item.Note)
	}
	f.Outcome = map[review.Disposition]string{
		review.Agreed: "agreed", review.Contested: "overridden", review.ChangeRequested: "change requested",
		review.Fixed: "fixed", review.Answered: "answered", review.PartlyAccepted: "partly fixed",
	}[item.Disposition]
	if item.Disposition == review.Accepted && item.Wording != "" {
		f.Outcome = "reworded"
	}
	return f
}
