package conformance

import (
	"errors"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
)

func TestOverflowNamesTheWindow(t *testing.T) {
	forEachAPI(t, func(t *testing.T, s subject) {
		for message, want := range map[string]int{
			"This model's maximum context length is 128000 tokens. However, your messages resulted in 130000 tokens.":    128000,
			"Requested token count exceeds the model's maximum context length of 131,072 tokens. You requested 140,000":  131072,
			"Input length (265330) exceeds model's maximum context length (262144).":                                     262144,
			"context_length_exceeded: Input tokens exceed the configured limit of 272000 tokens. Yours were 300000.":     272000,
			"prompt is too long: 213462 tokens > 200000 maximum":                                                         200000,
			"input length and `max_tokens` exceed context limit: 188240 + 21333 > 200000, decrease input length":         200000,
			"The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).":                    1048575,
			"This model's maximum prompt length is 131072 but the request contains 537812 tokens.":                       131072,
			"Prompt contains 40000 tokens and 0 draft tokens, too large for model with 32768 maximum context length":     32768,
			"Your request exceeded model token limit: 262144 (requested: 291351)":                                        262144,
			"Range of input length should be [1, 129024]":                                                                129024,
			"prompt token count of 140000 exceeds the limit of 128000":                                                   128000,
			"The input (9000 tokens) is longer than the model's context length (8192 tokens).":                           8192,
			"litellm.ContextWindowExceededError: Max Input Tokens=8192, Got=9000":                                        8192,
			"request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it":                  4096,
			`the request exceeds the available context size","n_prompt_tokens":5000,"n_ctx":4096,"type":"x`:              4096,
			"Tokens to keep is greater than the context length (n_keep: 5000 >= n_ctx: 4096).":                           4096,
			"Trying to keep the first 9000 tokens. However, the model is loaded with context length of only 4096 tokens": 4096,
			"The prompt (length 9000) is longer than the maximum model length of 8192. Make sure that it is larger.":     8192,
			"Your input length is 9000 tokens, and the maximum context length is 8192 tokens.":                           8192,
			"prompt too long; exceeded max context length by 1200 tokens":                                                0,
			"Your input exceeds the context window of this model.":                                                       0,
			"request_too_large: the limit is 33554432 bytes":                                                             0,
			"maximum context length is 99999999999999999999 tokens":                                                      0,
		} {
			status := 400
			if strings.Contains(message, "request_too_large") {
				status = 413
			}
			_, provider := s.script(t, scripted.Reply{Status: status, Body: `{"error":{"message":"` + message + `"}}`})
			_, err := ask(t, provider, hello())
			if failure, ok := errors.AsType[*llm.Error](err); !ok || failure.Code != event.ProblemOverflow || failure.Window != want {
				t.Errorf("%s: got %#v, want %d", message, err, want)
			}
		}
	})
}
