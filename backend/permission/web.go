package permission

import "transom/backend/event"

func (j *judge) judgeFetch(event.Intent) Verdict { return Verdict{} }
