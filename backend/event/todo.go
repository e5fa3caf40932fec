package event

var todoPayloads = []Payload{}
