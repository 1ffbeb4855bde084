package session

// Copies lists the other files with this text that have a review, while this one has none.
func (s *Session) Copies() []string { return nil }

// ContinueFrom takes over the review of another file with this text.
func (s *Session) ContinueFrom(path string) (string, error) { return path, nil }
