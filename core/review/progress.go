package review

// Progress counts the findings that are decided, and all of them.
func (s *State) Progress() (decided, all int) {
	for _, item := range s.Items() {
		if !item.Waiting() {
			decided++
		}
	}
	return decided, len(s.Items())
}
