package finding

import "slices"

// Status is a reviewer's decision on a whole draft.
type Status string

// The statuses.
const (
	Approved Status = "approved"
	Unknown  Status = "unknown"
	Discuss  Status = "discuss"
	Revise   Status = "revise"
	Rejected Status = "rejected"
)

// Strictest is the status that counts when several reviewers decide. With none
// it is Unknown.
func Strictest(statuses ...Status) Status {
	for _, status := range []Status{Rejected, Revise, Discuss} {
		if slices.Contains(statuses, status) {
			return status
		}
	}
	if len(statuses) == 0 || slices.ContainsFunc(statuses, func(s Status) bool { return s != Approved }) {
		return Unknown
	}
	return Approved
}
