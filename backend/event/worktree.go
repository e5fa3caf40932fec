package event

var worktreePayloads = []Payload{}
