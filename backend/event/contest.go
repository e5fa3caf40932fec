package event

var contestPayloads = []Payload{}
