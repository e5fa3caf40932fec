package agent

import (
	"transom/backend/event"
	"transom/backend/prompt"
)

// epochChange returns why the current epoch can't go on, or "" if it can.
func (a *Agent) epochChange(current *event.EpochStarted) string {
	switch {
	case current == nil:
		return "the session began"
	case current.Model != a.Model.Name || current.Endpoint != a.Model.Endpoint:
		return "the model changed"
	case current.TailForm != a.Model.TailForm:
		return "the tail's form changed"
	}
	return ""
}

func (a *Agent) startEpoch(reason string) error {
	specs := make([]event.ToolSpec, len(a.Tools))
	for i, tool := range a.Tools {
		specs[i] = tool.Spec
	}
	return a.Log.Append(event.EpochStarted{
		Reason: reason, Endpoint: a.Model.Endpoint, Model: a.Model.Name, TailForm: a.Model.TailForm,
		Modules: prompt.Modules(), Tools: specs,
	})
}
