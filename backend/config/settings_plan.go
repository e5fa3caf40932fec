package config

// The settings by which a plan is carried out.
var (
	PlanRounds = integer(Definition{
		Key: "plan.maxRounds", Group: "Agent", Title: "Rounds of a step", Default: "3",
		Description: "The most times that a plan's step is handed in and sent back before the task pauses for you.",
	}, 1, 20)
	PlanDiffBytes = integer(Definition{
		Key: "plan.maxDiffBytes", Group: "Agent", Title: "Largest diff to review", Default: "200000", Advanced: true,
		Description: "Bytes of a step's diff that its reviewer is sent. A larger one pauses the task, since it is never cut.",
	}, 1000, 4_000_000)
)
