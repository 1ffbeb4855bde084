package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"redline/core/sys/config"
)

// mockOllama gives an agent whose server is the handler, on loopback.
func mockOllama(t *testing.T, handler http.HandlerFunc) Agent {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("OLLAMA_HOST", server.Listener.Addr().String())
	a, err := Choose(config.Default(), "ollama:qwen3:8b")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func ollamaChunk(content string) string {
	return `{"model":"qwen3:8b","created_at":"2026-08-01T10:00:00Z","message":{"role":"assistant","content":` + toJSON(content) + `},"done":false}` + "\n"
}

func ollamaEnd(reason string) string {
	return `{"model":"qwen3:8b","message":{"role":"assistant","content":""},"done":true,"done_reason":"` + reason + `","prompt_eval_count":26,"eval_count":9}` + "\n"
}

func TestOllamaIsAskedWithoutTruncationAndWithRoomForThePrompt(t *testing.T) {
	bodies := make(chan string, 1)
	a := mockOllama(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- r.Method + " " + r.URL.Path + " " + string(body)
		thinking := `{"message":{"role":"assistant","content":"","thinking":"Hmm."},"done":false}` + "\n"
		_, _ = io.WriteString(w, thinking+ollamaChunk(goodReply[:30])+ollamaChunk(goodReply[30:])+ollamaEnd("stop"))
	})
	long := draft + strings.Repeat("More words here.\n", 6000)
	reply, err := a.Ask(t.Context(), nil, Request{Mode: Fix, Files: only(long)})
	if err != nil || !strings.HasPrefix(applied(t, long, reply.Edits[draftName]), fixed) {
		t.Fatalf("got %+v, %v", reply, err)
	}
	contains(t, toJSON(reply.Usage), `"input_tokens":26,"output_tokens":9`)
	contains(t, <-bodies, `POST /api/chat {"model":"qwen3:8b"`, `"truncate":false,"shift":false,"options":{"num_ctx":45056}`)
}

func TestOllamasFailures(t *testing.T) {
	for want, c := range map[string]struct {
		status int
		body   string
	}{
		"400 Bad Request; it said: the input length exceeds": {400, `{"error":"the input length exceeds the context length"}`},
		"it said: model 'qwen3:8b' not found":                {404, `{"error":"model 'qwen3:8b' not found"}`},
		"it said: the runner stopped":                        {200, ollamaChunk("{") + `{"error":"the runner stopped"}`},
		"ran out of context":                                 {200, ollamaChunk(goodReply) + ollamaEnd("length")},
		"broke off":                                          {200, ollamaChunk(goodReply)},
		"307 Temporary Redirect":                             {307, ""},
	} {
		a := mockOllama(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		_, err := a.Ask(t.Context(), nil, Request{Mode: Fix, Files: only(draft)})
		contains(t, err, want)
	}
	a := mockOllama(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	_, err := a.Ask(t.Context(), nil, Request{Mode: Advise})
	contains(t, err, "ollama serve")
}

func TestOllamaStreamsAndCanBeStopped(t *testing.T) {
	a := mockOllama(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, ollamaChunk(strings.TrimSuffix(goodReply, "}")))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	fixes, err := a.DraftFixes(ctx, nil, Request{Files: only(draft)}, func(Drafted) { cancel() })
	if !errors.Is(err, context.Canceled) || len(fixes) != 1 || applied(t, draft, fixes[0].Fix.Edits[draftName]) != fixed {
		t.Errorf("got %+v, %v", fixes, err)
	}
	a.Timeout = 50 * time.Millisecond
	_, err = a.Ask(t.Context(), nil, Request{Mode: Advise})
	contains(t, err, "time limit of 50ms")
}

func TestOllamaHostIsReadAsOllamaReadsIt(t *testing.T) {
	for setting, want := range map[string]string{
		"":                         "http://127.0.0.1:11434/api/chat",
		":8080":                    "http://127.0.0.1:8080/api/chat",
		"box.example":              "http://box.example:11434/api/chat",
		"[::1]":                    "http://[::1]:11434/api/chat",
		"https://box.example/llm/": "https://box.example/llm/api/chat",
		"ftp://box.example":        "which is no address",
	} {
		endpoint, err := ollamaEndpoint(setting)
		contains(t, fmt.Sprint(endpoint, err), want)
	}
}
