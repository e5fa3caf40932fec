package agent

import (
	"fmt"
	"strconv"

	"transom/backend/event"
)

// spending is what a run's requests have cost, in US dollars.
type spending struct {
	total float64
	// unpriced names a model whose cost was not known.
	unpriced string
	local    bool
}

func (s *spending) add(model Model, usage event.Usage, prices event.Prices) {
	cost, known := prices.Cost(usage)
	if s.total += cost; !known && (s.unpriced == "" || s.local) {
		s.unpriced, s.local = model.Name, model.Local
	}
}

// checkSpending comes before each step, so a run passes its limit by one step at most.
func (a *Agent) checkSpending(limit float64) error {
	unknown := fmt.Sprintf("What %s costs is not known, so agent.spendingLimit can't hold.", a.spending.unpriced)
	const remedy = "Set llm.inputPrice and llm.outputPrice, or clear the limit."
	switch {
	case limit == 0:
		return nil
	case a.spending.total >= limit:
		return &event.Problem{
			Code:   event.ProblemSpendingLimit,
			Cause:  fmt.Sprintf("The run has cost $%.4f, and its limit is $%s.", a.spending.total, strconv.FormatFloat(limit, 'f', -1, 64)),
			Remedy: "Continue the session, or raise agent.spendingLimit.",
		}
	case a.spending.unpriced == "":
		return nil
	case a.spending.local:
		return a.warn(event.NoticeUnpriced, unknown+" A model on this machine is taken to be free.")
	}
	return &event.Problem{Code: event.ProblemSpendingLimit, Cause: unknown, Remedy: remedy}
}
