package event

// ProblemCode lets a client offer the right help for a problem.
type ProblemCode string

// The kinds of problem.
const (
	ProblemSetup         ProblemCode = "setup"          // no model is set up, or a setting is invalid
	ProblemAuth          ProblemCode = "auth"           // the key is missing or refused
	ProblemQuota         ProblemCode = "quota"          // money or quota is spent
	ProblemUnreachable   ProblemCode = "unreachable"    // no connection, or not a model API
	ProblemRateLimit     ProblemCode = "rate_limit"     // too many requests
	ProblemServer        ProblemCode = "server"         // the provider failed
	ProblemStream        ProblemCode = "stream"         // the reply broke off or stalled
	ProblemOverflow      ProblemCode = "overflow"       // the request exceeds the model's window
	ProblemRequest       ProblemCode = "request"        // the provider refused the request or the model's name
	ProblemReasoning     ProblemCode = "reasoning"      // the provider refused replayed reasoning
	ProblemTools         ProblemCode = "tools"          // the server takes no native tools
	ProblemImage         ProblemCode = "image"          // the provider refused an image
	ProblemSpendingLimit ProblemCode = "spending_limit" // agent.spendingLimit was reached
	ProblemSummary       ProblemCode = "summary"        // the model gave no summary of the history
	ProblemStepLimit     ProblemCode = "step_limit"     // agent.autoContinueLimit was reached
	ProblemOutputLimit   ProblemCode = "output_limit"   // the reply was cut by the token limit
	ProblemStuck         ProblemCode = "stuck"          // the model repeats a failure or says nothing
	ProblemRejected      ProblemCode = "rejected"       // the work was still rejected after the last round
	ProblemUncommitted   ProblemCode = "uncommitted"    // a plan needs a first commit, and the user's files are in none
	ProblemNeedsUser     ProblemCode = "needs_user"     // a question or a permission has nobody to answer it
	ProblemHook          ProblemCode = "hook"           // a hook blocked the message or ended the run
	ProblemInterrupted   ProblemCode = "interrupted"    // the process died during the run
	ProblemInternal      ProblemCode = "internal"       // Transom itself failed, for instance to write its log
)

// Problem is a failure told for the user: one sentence on what went wrong, one on the way out.
type Problem struct {
	Code   ProblemCode `json:"code"`
	Cause  string      `json:"cause"`
	Remedy string      `json:"remedy"`
}

func (p *Problem) Error() string { return p.Cause + " " + p.Remedy }
