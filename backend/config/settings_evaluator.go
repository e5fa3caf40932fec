package config

// The settings by which work is checked.
var (
	Checks = list(Definition{
		Key: "agent.checks", Group: "Agent", Title: "Check commands",
		Description: "The commands that must pass in this project, such as npm test. They run for the evaluator, for each entry of a best of N and for each step of a plan.",
	}, func(string) error { return nil })
	Evaluator = boolean(Definition{
		Key: "evaluator.enabled", Group: "Agent", Title: "Evaluator", Default: "false",
		Description: "When the agent has changed files and would stop, run the check commands and have a second agent judge the work against your request.",
	})
	EvaluatorRounds = integer(Definition{
		Key: "evaluator.maxRounds", Group: "Agent", Title: "Rounds of the evaluator", Default: "3",
		Description: "The most times that work is judged in a run. If the last round rejects it, the run pauses for you.",
	}, 1, 20)
)
