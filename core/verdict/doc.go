// Package verdict reads a reviewer's text: its decision, its answers to a
// draft's open questions, and the points that it raises. It never sees the
// draft, so places come out as the words that the reviewer used for them.
//
// Read takes a review in Markdown through four steps:
//
//  1. Package segment divides it into a tree of units.
//  2. Package classify chooses the units that are findings, by a small fitted network.
//  3. Every other unit becomes an answer or a remark, so nothing is dropped.
//  4. The status is decided apart, from the statements that the review makes.
//
// JSON and diffs declare their own structure, and skip the first two steps.
//
// To teach the reader a new form, add a review in that form to testdata/labelled, add any
// new phrase to package wording, and run the program in the fit folder. Add a
// feature to the classifier if that is not enough. Do not add an exception. A new fit
// can tip a borderline test; the remedy is again a sample of that form.
package verdict
