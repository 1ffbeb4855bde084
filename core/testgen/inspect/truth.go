package inspect

// Truth is whether a condition holds, as far as its form decides that. Its negative is that of the opposite condition.
type Truth int8

// The truths.
const (
	Never   Truth = -1
	Unknown Truth = 0
	Always  Truth = 1
)

// TruthOf is the truth of something that is known.
func TruthOf(holds bool) Truth {
	if holds {
		return Always
	}
	return Never
}
