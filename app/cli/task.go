package cli

type taskCommand struct{}
