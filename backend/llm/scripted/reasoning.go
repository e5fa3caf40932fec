package scripted

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strings"
)

const unboundReasoning = "bound to a different conversation"

// conversation is a running digest of all that reasoning is bound to: the
// model, the tools and the messages, without cache marks or earlier reasoning.
type conversation struct{ digest hash.Hash }

func newConversation(request Request) conversation {
	c := conversation{sha256.New()}
	c.add(request.Model + request.toolsJSON)
	return c
}

func (c conversation) add(part string) { _, _ = io.WriteString(c.digest, part) }

func (c conversation) id() string { return hex.EncodeToString(c.digest.Sum(nil)[:8]) }

func sign(reasoning, conversationID string) string {
	return fmt.Sprintf("%.8x.%s", sha256.Sum256([]byte(reasoning)), conversationID)
}

// checkReasoning verifies signed reasoning as Claude does, and returns the id of the whole conversation.
// reasoned holds the conversations that were answered with reasoning and calls.
func checkReasoning(request Request, reasoned map[string]bool) (string, error) {
	c := newConversation(request)
	var missing error
	for i, message := range request.Messages {
		if message.Role == "assistant" {
			missing = nil
			switch {
			case message.Reasoning == "" && message.signature == "":
				if len(message.Calls) > 0 && reasoned[c.id()] {
					missing = fmt.Errorf("messages[%d]: the reasoning of the latest turn must be sent back", i)
				}
			case !strings.HasPrefix(message.signature, sign(message.Reasoning, "")):
				return "", fmt.Errorf("messages[%d]: reasoning must be sent back unchanged", i)
			case message.signature != sign(message.Reasoning, c.id()):
				return "", fmt.Errorf("messages[%d]: the thinking block is %s", i, unboundReasoning)
			}
		}
		c.add(message.digest)
	}
	return c.id(), missing
}
