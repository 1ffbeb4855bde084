package review_test

import (
	"errors"
	"fmt"
	"strings"

	"redline/core/review"
)

const plan = `# Export plan

Status: Draft

## Open Questions

- [ ] Should exports be compressed?
- [ ] Who may download an export?

## 2. Design

Exports run nightly.

Files are kept forever.

## 3. Security

Links never expire.

Anyone can share a link.
`

// settled is the plan without its questions, for stories that are not about them.
var settled = strings.ReplaceAll(plan, "[ ]", "[x]")

// The findings that verdicts are made of.
const (
	zipped    = `{"kind":"resolution","title":"Should exports be compressed?","body":"Yes, with gzip."}`
	owners    = `{"kind":"resolution","title":"Who may download an export?","body":"Owners only."}`
	stray     = `{"kind":"resolution","title":"Which colour has the logo?","body":"Teal."}`
	metrics   = `{"id":"metrics","kind":"suggestion","severity":"minor","body":"Count the failures.","quote":"Exports run nightly."}`
	audit     = `{"id":"audit","kind":"suggestion","severity":"minor","body":"Log each download.","quote":"Anyone can share a link."}`
	expiry    = `{"id":"expiry","kind":"issue","severity":"blocking","body":"A leaked link works for ever.","quote":"Links never expire."}`
	retention = `{"id":"retention","kind":"issue","severity":"high","body":"Storage grows without end.","replacements":[{"old":"kept forever","new":"kept for a month"}]}`
	archive   = `{"id":"archive","kind":"issue","severity":"minor","body":"Old files belong on tape.","replacements":[{"old":"kept forever","new":"kept on tape"}]}`
	budget    = `{"id":"budget","kind":"question","severity":"high","body":"Who pays for the storage?"}`
	scanner   = `{"id":"scanner","kind":"check","severity":"high","body":"Sharing is not limited.","authority":"tool_verification","sections":["Security"]}`
)

func verdictOf(status string, findings ...string) string {
	return fmt.Sprintf(`{"verdict":%q,"findings":[%s]}`, status, strings.Join(findings, ","))
}

func revise(findings ...string) string { return verdictOf("revise", findings...) }

func blocking(f string) string {
	return strings.NewReplacer(`"high"`, `"blocking"`, `"minor"`, `"blocking"`).Replace(f)
}

var (
	person   = review.Actor{Role: review.ByPerson, Name: "Ada", Tier: "staff"}
	agent    = review.Actor{Role: review.ByAgent, Name: "helper"}
	policy   = review.Actor{Role: review.ByPolicy}
	approve  = review.Decide(review.Decision{Outcome: review.Approve})
	sendBack = review.Decide(review.Decision{Outcome: review.SendBack})
	reject   = review.Decide(review.Decision{Outcome: review.Reject, Reason: "wrong problem"})
	errFull  = errors.New("the disk is full")
)
