package event

var knowledgePayloads = []Payload{}
