package scripted

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errUnverified = errors.New("The encrypted content could not be verified.")

func encrypt(reasoning, model string) string {
	return base64.StdEncoding.EncodeToString([]byte(sign(reasoning, model) + "\n" + reasoning))
}

// decrypt gives the reasoning, and the model that wrote it.
func (item responsesItem) decrypt() (reasoning, model string, err error) {
	if item.Summary == nil {
		return "", "", errors.New("Missing required parameter: 'input.summary'.")
	}
	if item.Encrypted == "" {
		return "", "", fmt.Errorf("Item with id '%s' not found. Items are not persisted when `store` is set to false.", item.ID)
	}
	plain, _ := base64.StdEncoding.DecodeString(item.Encrypted)
	signature, reasoning, _ := strings.Cut(string(plain), "\n")
	model, intact := strings.CutPrefix(signature, sign(reasoning, ""))
	if !intact {
		return "", "", errUnverified
	}
	return reasoning, model, nil
}

// responsesID names an item. Those of a reply with reasoning say so, since they may come back only with it.
func responsesID(prefix string, request, index int, reasoned bool) string {
	if reasoned {
		return fmt.Sprintf("%s_%d_%d_r", prefix, request, index)
	}
	return fmt.Sprintf("%s_%d_%d", prefix, request, index)
}

// joinTurns makes one message of each run of the assistant's items.
func (r *Request) joinTurns(reader *messageReader) error {
	parts := r.Messages
	r.Messages = nil
	for len(parts) > 0 {
		length := slices.IndexFunc(parts, func(m Message) bool { return m.Role != "assistant" })
		if length < 0 {
			length = len(parts)
		}
		turn := parts[0]
		if length > 0 {
			if err := checkNeighbours(parts[:length]); err != nil {
				return err
			}
			for _, part := range parts[1:length] {
				turn.Text, turn.Reasoning, turn.Calls = turn.Text+part.Text, turn.Reasoning+part.Reasoning, slices.Concat(turn.Calls, part.Calls)
				turn.signature, turn.fault = cmp.Or(turn.signature, part.signature), cmp.Or(turn.fault, part.fault)
			}
			reader.seal(&turn)
		}
		r.Messages, parts = append(r.Messages, turn), parts[max(length, 1):]
	}
	return nil
}

func checkNeighbours(turn []Message) error {
	reasoningID := ""
	for i, part := range turn {
		switch {
		case strings.HasPrefix(part.itemID, "rs_"):
			if reasoningID = part.itemID; i == len(turn)-1 || turn[i+1].itemID == "" {
				return fmt.Errorf("Item '%s' of type 'reasoning' was provided without its required following item.", part.itemID)
			}
		case strings.HasSuffix(part.itemID, "_r") && reasoningID == "":
			return fmt.Errorf("Item '%s' was provided without its required 'reasoning' item: 'rs_'.", part.itemID)
		}
	}
	return nil
}
