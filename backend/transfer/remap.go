package transfer

import "transom/backend/event"

// remap returns a payload, which it may change in place, with each id of an event and of a request's body replaced.
func remap(payload event.Payload, eventID, bodyID func(int64) int64) event.Payload {
	switch data := payload.(type) {
	case event.UserMessage:
		data.QueuedID = eventID(data.QueuedID)
		return data
	case event.MessageWithdrawn:
		data.QueuedID = eventID(data.QueuedID)
		return data
	case event.RequestSent:
		if data.Body = bodyID(data.Body); data.Summary != nil {
			data.Summary.Through = eventID(data.Summary.Through)
		}
		return data
	case event.HistorySnipped:
		for i, id := range data.IDs {
			data.IDs[i] = eventID(id)
		}
	case event.HistoryArchived:
		data.Through = eventID(data.Through)
		return data
	case event.ContextEdited:
		data.Target = eventID(data.Target)
		return data
	case event.Rewound:
		data.Undoes, data.From = eventID(data.Undoes), eventID(data.From)
		return data
	case event.ChangesReviewed:
		data.Target = eventID(data.Target)
		return data
	}
	return payload
}
