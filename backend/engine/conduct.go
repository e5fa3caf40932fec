package engine

import "transom/backend/event"

// conduct does what the open run is for.
func (e *Engine) conduct(active *run) error {
	if err := e.settleMode(active.log); err != nil {
		return err
	}
	switch active.log.State().Job {
	case event.JobExecute:
		return e.execute(active)
	case event.JobVerify:
		return e.verify(active)
	case event.JobContest:
		return e.contest(active)
	case event.JobSurvey:
		return e.survey(active)
	}
	return e.runAgent(active)
}
