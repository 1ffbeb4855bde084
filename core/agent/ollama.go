package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"redline/core/sys/process"
)

// ollamaRequest is the body of /api/chat. Unless Truncate and Shift are false,
// Ollama drops the start of a long prompt, which is our instructions, and only logs it.
type ollamaRequest struct {
	Model    string          `json:"model"`
	Messages []ollamaMessage `json:"messages"`
	Stream   bool            `json:"stream"`
	Truncate bool            `json:"truncate"`
	Shift    bool            `json:"shift"`
	Options  struct {
		ContextSize int `json:"num_ctx"`
	} `json:"options"`
}

type ollamaMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// askOllama gives the lines of the response as if a command had printed them.
func (a Agent) askOllama(ctx context.Context, r Request, onOutput func(string)) (process.Result, error) {
	endpoint, err := ollamaEndpoint(os.Getenv("OLLAMA_HOST"))
	if err != nil {
		return process.Result{}, err
	}
	prompt := r.Prompt()
	request := ollamaRequest{Model: a.ollamaModel, Messages: []ollamaMessage{{"user", prompt}}, Stream: true}
	request.Options.ContextSize = contextSize(prompt)
	body, _ := json.Marshal(request) // strings and whole numbers always encode

	limits := process.Command{Timeout: a.Timeout, OnOutput: onOutput}
	output, err := process.Capture(ctx, a.Name, limits, func(ctx context.Context, out io.Writer) error {
		return post(ctx, endpoint, body, out)
	})
	return process.Result{Stdout: output}, err
}

func post(ctx context.Context, endpoint *url.URL, body []byte, out io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	// The draft goes to the named host alone: through no proxy, and after no redirect.
	client := http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("cannot reach Ollama; start it with `ollama serve`, or set OLLAMA_HOST: %w", err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(out, response.Body); err != nil {
		return fmt.Errorf("the connection to Ollama broke: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the Ollama server at %s answered %s", endpoint.Host, response.Status)
	}
	return nil
}

// ollamaEndpoint reads OLLAMA_HOST, in which the scheme, the host and the port are each optional.
func ollamaEndpoint(setting string) (*url.URL, error) {
	address := strings.TrimSpace(setting)
	hasScheme := strings.Contains(address, "://")
	if !hasScheme {
		address = "http://" + address
	}
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, fmt.Errorf("OLLAMA_HOST is %q, which is no address; write it as HOST:PORT", setting)
	}
	if !hasScheme {
		endpoint.Host = net.JoinHostPort(cmp.Or(endpoint.Hostname(), "127.0.0.1"), cmp.Or(endpoint.Port(), "11434"))
	}
	return endpoint.JoinPath("/api/chat"), nil
}

// contextSize is the tokens for a prompt and its answer. Prose and JSON take
// three to four bytes a token. It moves in steps, because Ollama loads the model
// again for each new size.
func contextSize(prompt string) int {
	const bytesPerToken, forAnswer, step = 3, 8192, 4096
	needed := len(prompt)/bytesPerToken + forAnswer
	return (needed + step - 1) / step * step
}
