package config

// The limits on sub-agents.
var (
	AgentsMaxParallel = integer(Definition{
		Key: "agents.maxParallel", Group: "Sub-agents", Title: "Sub-agents at once", Default: "4",
		Description: "The most sub-agents of one session that work at the same time. The others wait their turn.",
	}, 1, 64)
	AgentsMaxDepth = integer(Definition{
		Key: "agents.maxDepth", Group: "Sub-agents", Title: "Depth of sub-agents", Default: "2", Advanced: true,
		Description: "How far the agent may delegate: 0 not at all, 1 to sub-agents, 2 lets those start their own.",
	}, 0, 5)
	AgentsMaxPerRun = integer(Definition{
		Key: "agents.maxPerRun", Group: "Sub-agents", Title: "Sub-agents in a run", Default: "32", Advanced: true,
		Description: "The most sub-agents that models may start in one run, at all depths together.",
	}, 1, 10_000)
	AgentsSpendingLimit = optionalNumber(Definition{
		Key: "agents.spendingLimit", Group: "Sub-agents", Title: "Spending limit of a sub-agent",
		Description: "US dollars after which a sub-agent stops, counting those that it started. Left empty, or 0, there is no limit.",
	}, 1_000_000)
)
