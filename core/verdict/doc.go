// Package verdict reads a reviewer's text: its decision, its answers to a
// draft's open questions, and the points that it raises. It never sees the
// draft, so places come out as the words that the reviewer used for them.
//
// Read (verdict.go) takes a review through five stages. The middle two only
// collect, because which points count depends on the decision, and the decision
// on the points.
//
//  1. Find the review. unwrap.go takes it out of a fence or a chat. JSON goes to
//     json.go (over jsontree.go) and a patch to diff.go, which fill the same lists
//     as stages 3 and 4.
//  2. Give Markdown a shape. tidy.go separates what a person sees as separate
//     blocks, and outline.go nests them under their headings. label.go reads what
//     a heading or a tag says: a role, a severity, an id.
//  3. Collect statements, the places that decide. statements.go finds them,
//     ruling.go reads their words, retraction.go notes second thoughts, and
//     reviewer.go who reviewed what.
//  4. Collect answers (answer.go) and candidates, which have the form of a finding
//     (candidate.go). sections.go reads headings, blocks.go lists, tables and
//     tagged paragraphs, and remark.go free-form prose. fields.go and lines.go
//     take places and replacement text from each.
//  5. Judge. decision.go weighs the statements. choose.go drops praise and keeps
//     the surest standing of candidates, less filler (filler.go) and repeats
//     (repeats.go). remedy.go joins to a finding the fix that stood elsewhere.
//
// The wording is in vocabulary.go (labels) and vocabulary_prose.go (sentences),
// looked up through lexicon.go. inline.go cuts bold, quotes and clauses.
package verdict
