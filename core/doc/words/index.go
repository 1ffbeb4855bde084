package words

// Index finds, among some numbered texts, the one that shares most terms with another.
type Index[Term comparable] struct {
	holders map[Term][]int
	shared  []int // terms, by a text's number; all 0 between searches
	sharing []int
}

// Add takes the distinct terms of the next text. The first has the number 0.
func (x *Index[Term]) Add(terms []Term) {
	const mostUses = 20 // of one term, which then tells no text apart and would make the cost quadratic
	if x.holders == nil {
		x.holders = map[Term][]int{}
	}
	for _, term := range terms {
		if len(x.holders[term]) < mostUses {
			x.holders[term] = append(x.holders[term], len(x.shared))
		}
	}
	x.shared = append(x.shared, 0)
}

// Closest is the first of the acceptable texts that share most of some distinct terms, or -1.
func (x *Index[Term]) Closest(terms []Term, accept func(number, shared int) bool) int {
	x.sharing = x.sharing[:0]
	for _, term := range terms {
		for _, number := range x.holders[term] {
			if x.shared[number] == 0 {
				x.sharing = append(x.sharing, number)
			}
			x.shared[number]++
		}
	}
	closest, most := -1, 0
	for _, number := range x.sharing {
		shared := x.shared[number]
		isCloser := shared > most || shared == most && number < closest
		if isCloser && accept(number, shared) {
			closest, most = number, shared
		}
		x.shared[number] = 0
	}
	return closest
}
