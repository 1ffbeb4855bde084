package hook

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// codex is Codex's Stop hook, which is run at the end of every turn.
type codex struct{}

type codexEvent struct {
	Turn        string `json:"turn_id"`
	Transcript  string `json:"transcript_path"`
	LastMessage string `json:"last_assistant_message"`
	Continued   bool   `json:"stop_hook_active"` // a hook has blocked this turn before
}

const openPlan, closePlan = "<proposed_plan>", "</proposed_plan>"

// restated holds the approved text that Codex has been asked to say again.
func (p *plan) restated() string { return filepath.Join(p.dir, "approved.md") }

func (codex) read(p *plan) error {
	plans := plansIn(p.LastMessage)
	if p.Transcript != "" {
		inTurn, err := readTranscript(p.Transcript, p.Turn)
		if err != nil {
			return fmt.Errorf("the transcript, which would hold any plan, cannot be read: %w", err)
		}
		if inTurn != nil {
			plans = inTurn
		}
	}
	if plans == nil {
		return errNotAPlan
	}
	p.text = plans[len(plans)-1]
	restated, err := os.ReadFile(p.restated())
	if err == nil && slices.Equal(strings.Fields(string(restated)), strings.Fields(p.text)) {
		return errNotAPlan
	}
	// A blocked turn goes on. If it ends with no new plan, its last one has had its answer.
	seenFile, seen := filepath.Join(p.dir, "seen"), fmt.Sprintf("%s %d\n%s", p.Turn, len(plans), p.text)
	before, _ := os.ReadFile(seenFile) // there is none in the first round
	if p.Continued && string(before) == seen {
		return errNotAPlan
	}
	return p.keep(seenFile, seen)
}

// transcriptLine is what matters of one line of a transcript.
type transcriptLine struct {
	Type    string `json:"type"`
	Payload struct {
		Type    string `json:"type"`
		Role    string `json:"role"`
		Content []struct {
			Type string `json:"type"`
			Text string `json:"text"`
		} `json:"content"`
		Metadata struct {
			Turn string `json:"turn_id"`
		} `json:"internal_chat_message_metadata_passthrough"`
	} `json:"payload"`
}

// readTranscript gives the plans of one turn. A transcript has no limit of size, so it is read a line at a time.
func readTranscript(path, turn string) (plans []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		if turn != "" && bytes.Contains(lines.Bytes(), []byte(turn)) {
			plans = append(plans, plansIn(assistantText(lines.Bytes(), turn))...)
		}
	}
	return plans, lines.Err()
}

// assistantText is what the model said on a line of a transcript, if that is a message of the turn.
func assistantText(encoded []byte, turn string) string {
	var line transcriptLine
	if json.Unmarshal(encoded, &line) != nil {
		return "" // another kind of line, or one that is still being written
	}
	message := line.Payload
	if line.Type != "response_item" || message.Type != "message" || message.Role != "assistant" || message.Metadata.Turn != turn {
		return ""
	}
	var said strings.Builder
	for _, part := range message.Content {
		if part.Type == "output_text" {
			said.WriteString(part.Text)
		}
	}
	return said.String()
}

// plansIn finds the plans of a message. The tags have lines of their own; prose may mention them too.
func plansIn(message string) (plans []string) {
	start, offset := -1, 0
	for line := range strings.Lines(message) {
		tag := strings.TrimSpace(line)
		if tag == openPlan && start < 0 {
			start = offset + len(line)
		} else if tag == closePlan && start >= 0 {
			plans = append(plans, strings.TrimSpace(message[start:offset])+"\n")
			start = -1
		}
		offset += len(line)
	}
	return plans
}

// approve lets Codex stop, and ask its own question. Blocking is the only way to
// tell it anything, so an edited plan goes back for it to say again.
func (c codex) approve(p plan, d decision) Answer {
	final := d.annotated()
	if final == p.text {
		return Answer{}
	}
	_ = p.keep(p.restated(), final) // without it, the person is only asked once more
	return c.refuse(approved + " Present this version of it, word for word, as your plan:\n\n" +
		openPlan + "\n" + strings.TrimSpace(final) + "\n" + closePlan)
}

func (codex) refuse(reason string) Answer   { return Answer{"decision": "block", "reason": reason} }
func (codex) handBack(reason string) Answer { return Answer{"systemMessage": reason} }
