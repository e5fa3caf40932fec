package permission

import "transom/backend/event"

func (j *judge) judgeServerCall(event.Intent) Verdict { return Verdict{} }
