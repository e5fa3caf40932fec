package cli

type agentsCommand struct{}
