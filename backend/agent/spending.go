package agent

import (
	"fmt"
	"strconv"
	"sync"

	"transom/backend/event"
)

// Meter adds up the requests of a run and of the sub-agents below it. It is safe for concurrent use.
type Meter struct {
	// above is the parent's, if this one is a sub-agent's.
	above *Meter

	mu    sync.Mutex
	spent spending
}

type spending struct {
	usage   event.Usage
	dollars float64
	// unpriced names a model whose cost was not known.
	unpriced string
	local    bool
}

// Below returns a meter for a sub-agent.
func (m *Meter) Below() *Meter { return &Meter{above: m} }

// Total has no cost, in US dollars, if that of any request is unknown.
func (m *Meter) Total() (event.Usage, *float64) {
	spent := m.read()
	if spent.unpriced != "" {
		return spent.usage, nil
	}
	return spent.usage, &spent.dollars
}

func (m *Meter) read() spending {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spent
}

func (m *Meter) add(model Model, usage event.Usage, prices event.Prices) {
	cost, known := prices.Cost(usage)
	for ; m != nil; m = m.above {
		m.mu.Lock()
		s := &m.spent
		s.usage, s.dollars = s.usage.Add(usage), s.dollars+cost
		if !known && (s.unpriced == "" || s.local) {
			s.unpriced, s.local = model.Name, model.Local
		}
		m.mu.Unlock()
	}
}

// checkSpending comes before each step, so a limit is passed by at most one step of each agent that is at work.
func (a *Agent) checkSpending(rules Rules) error {
	for m := a.Meter; m != nil; m = m.above {
		limit, key := rules.SpendingLimit, "agent.spendingLimit"
		if m.above != nil {
			limit, key = rules.ChildSpendingLimit, "agents.spendingLimit"
		}
		if err := a.checkLimit(m.read(), limit, key); err != nil {
			return err
		}
	}
	return nil
}

func (a *Agent) checkLimit(spent spending, limit float64, key string) error {
	unknown := fmt.Sprintf("What %s costs is not known, so %s can't hold.", spent.unpriced, key)
	const remedy = "Set llm.inputPrice and llm.outputPrice, or clear the limit."
	switch {
	case limit == 0:
		return nil
	case spent.dollars >= limit:
		return &event.Problem{
			Code:   event.ProblemSpendingLimit,
			Cause:  fmt.Sprintf("The run has cost $%.4f, and its limit is $%s.", spent.dollars, strconv.FormatFloat(limit, 'f', -1, 64)),
			Remedy: fmt.Sprintf("Continue the session, or raise %s.", key),
		}
	case spent.unpriced == "":
		return nil
	case spent.local:
		return a.warn(event.NoticeUnpriced, unknown+" A model on this machine is taken to be free.")
	}
	return &event.Problem{Code: event.ProblemSpendingLimit, Cause: unknown, Remedy: remedy}
}
