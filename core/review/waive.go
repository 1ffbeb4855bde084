package review

import "strings"

// RecordWaiver keeps a person's reason why a design's scenario gets no test in a file.
// Like a turn it needs no open round, since a command may have written the file.
func RecordWaiver(file, scenario, reason string) Action {
	return personal(func(s *Step) error {
		s.emit(Event{Kind: Waived, File: file, Name: scenario, Note: strings.TrimSpace(reason)})
		return nil
	})
}
