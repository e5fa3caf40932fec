package knowledge

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"transom/backend/textfile"
)

// spelledOut are the members whose values the audit log quotes. It keeps no other text, so deleting a file leaves none behind.
var spelledOut = []string{"status", "state", "verdict"}

func (n *node) word() string { return textfile.Shorten(strings.Trim(n.literal, `"`), maxIDLength) }

func (n *node) equals(other *node) bool {
	return n.name == other.name && n.literal == other.literal && slices.EqualFunc(n.items, other.items, (*node).equals)
}

// differences names what changed, such as "status: draft → approved" or "steps[parse].criteria".
func differences(before, after *node, at string) []string {
	switch {
	case before.equals(after):
		return nil
	case before.literal == "{" && after.literal == "{":
		return memberDifferences(before, after, at)
	case before.literal == "[" && after.literal == "[":
		if changes := itemDifferences(before, after, at); len(changes) > 0 {
			return changes
		}
	case slices.Contains(spelledOut, after.name):
		return []string{at + ": " + before.word() + " → " + after.word()}
	}
	return []string{at}
}

func memberDifferences(before, after *node, at string) (changes []string) {
	for _, member := range after.items {
		if old := before.member(member.name); old != nil {
			changes = append(changes, differences(old, member, memberPath(at, member.name))...)
		} else {
			changes = append(changes, memberPath(at, member.name)+" added")
		}
	}
	for _, member := range before.items {
		if after.member(member.name) == nil {
			changes = append(changes, memberPath(at, member.name)+" removed")
		}
	}
	return changes
}

// itemDifferences is empty for items without ids, and where only the order changed.
func itemDifferences(before, after *node, at string) (changes []string) {
	old := map[string]*node{}
	for _, item := range before.items {
		if id := item.member("id"); id != nil {
			old[id.word()] = item
		}
	}
	for _, item := range after.items {
		if id := item.member("id"); id != nil && old[id.word()] != nil {
			changes = append(changes, differences(old[id.word()], item, at+"["+id.word()+"]")...)
			delete(old, id.word())
		} else if id != nil {
			changes = append(changes, at+"["+id.word()+"] added")
		}
	}
	for _, item := range before.items {
		if id := item.member("id"); id != nil && old[id.word()] != nil {
			changes = append(changes, at+"["+id.word()+"] removed")
		}
	}
	return changes
}

// validNode parses a text that decode has passed, and so is not nested too deeply.
func validNode(text string) *node {
	parsed, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return &node{}
	}
	return parsedNode(parsed)
}

// stateOf names the status or the verdict that a valid file has.
func stateOf(text string) (states []string) {
	root := validNode(text)
	for _, name := range spelledOut {
		if member := root.member(name); member != nil {
			states = append(states, name+": "+member.word())
		}
	}
	return states
}
