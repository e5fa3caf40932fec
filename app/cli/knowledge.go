package cli

type knowledgeCommand struct{}
