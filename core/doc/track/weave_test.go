package track_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/text"
	"redline/core/doc/track"
)

// weaveOne weaves "<" + held + ">", where held stands for a change.
func weaveOne(held, before, after string, state track.State, mode track.Mode) (track.Woven, string) {
	src := "<" + held + ">"
	change := track.Change{Span: text.Span{Start: 1, End: 1 + len(held)}, Before: before, After: after, State: state}
	return track.Weave(src, text.Span{End: len(src)}, []track.Change{change}, mode), src
}

func spell(w track.Woven) string {
	var out strings.Builder
	for _, p := range w.Pieces {
		out.WriteString([]string{"", "{+", "[-"}[p.Role] + p.Of(w.Text) + []string{"", "+}", "-]"}[p.Role])
	}
	return out.String()
}

func TestWeaveMarksWords(t *testing.T) {
	for _, c := range []struct {
		before, after string
		state         track.State
		want          string
	}{
		{"a b c", "a x c", track.Pending, "<a [-b-]{+x+} c>"},
		{"a b c d", "a x c", track.Accepted, "<a {+x+} c[- d-]>"},
		{"a b c", "a x c", track.Rejected, "<a b{+x+} c>"},
		{"- [ ] question, q", "- [x] question, r", track.Pending, "<- [-[ ]-]{+[x]+} question, [-q-]{+r+}>"},
		{"[ ]", "[x]", track.Rejected, "<[ ]>"},
		{"So, alpha a gamma.", "So, epsilon_one a omega_two.", track.Pending, "<So, [-alpha-]{+epsilon_one+} a [-gamma-]{+omega_two+}.>"},
		{"alphabet a gammaray.", "epsilons a omegaray.", track.Pending, "<[-alphabet a gammaray-]{+epsilons a omegaray+}.>"},
		{"first\nsecond", "third\nfourth", track.Pending, "<[-first\nsecond-][-\n-]{+third\nfourth+}>"},
	} {
		for _, held := range []string{c.before, c.after, "{~~mark~~}"} {
			if w, _ := weaveOne(held, c.before, c.after, c.state, track.Marked); spell(w) != c.want {
				t.Errorf("holding %q: got %q, want %q", held, spell(w), c.want)
			}
		}
	}
}

func TestWeaveTakesInTheWholeBox(t *testing.T) {
	changes := []track.Change{{Span: text.Span{Start: 1, End: 2}, Before: " ", After: "x"}, {Span: text.At(5), After: "!"}}
	if got := spell(track.Weave("[ ] q", text.Span{End: 5}, changes, track.Marked)); got != "[-[ ]-]{+[x]+} q{+!+}" {
		t.Errorf("got %q", got)
	}
}

func TestWeaveShowsOneSide(t *testing.T) {
	for state, final := range map[track.State]string{track.Pending: "<held>", track.Accepted: "<new>", track.Rejected: "<old>"} {
		for mode, want := range map[track.Mode]string{track.Final: final, track.Original: "<old>"} {
			if w, _ := weaveOne("held", "old", "new", state, mode); spell(w) != want {
				t.Errorf("state %d, mode %d: got %q, want %q", state, mode, spell(w), want)
			}
		}
	}
}

func TestWeaveWithoutChangesIsThePart(t *testing.T) {
	w := track.Weave("abcd", text.Span{Start: 1, End: 3}, nil, track.Marked)
	if w.Text != "bc" || w.ToSource(1) != 2 || w.FromSource(2) != 1 || w.FromSource(3) != 2 || (track.Woven{}).ToSource(0) != 0 {
		t.Errorf("got %+v", w)
	}
}

func TestWovenTextSettlesAndKnowsItsSource(t *testing.T) {
	words := rapid.StringMatching(`(a|bb|\[ \]|\[x\]| |\n){0,10}`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := words.Draw(t, "before"), words.Draw(t, "after")
		state := track.State(rapid.IntRange(0, 2).Draw(t, "state"))
		w, src := weaveOne(rapid.SampledFrom([]string{before, after}).Draw(t, "held"), before, after, state, track.Marked)
		settled := ""
		for _, p := range w.Pieces {
			if !p.Falls() {
				settled += p.Of(w.Text)
			}
			if p.Source.Len() > 0 && (p.Source.Of(src) != p.Of(w.Text) || w.FromSource(w.ToSource(p.Start)) != p.Start) {
				t.Fatalf("%+v is not at its source in %q", p, src)
			}
		}
		if want := map[bool]string{false: after, true: before}[state == track.Rejected]; settled != "<"+want+">" {
			t.Fatalf("%q settles to %q, want %q", spell(w), settled, want)
		}
	})
}
