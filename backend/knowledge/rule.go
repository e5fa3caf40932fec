package knowledge

import "time"

// RuleStatus says whether a rule instructs. Only an active one does.
type RuleStatus string

const (
	RuleProposed RuleStatus = "proposed"
	RuleActive   RuleStatus = "active"
	RuleRetired  RuleStatus = "retired"
)

func (RuleStatus) choices() []string { return names(RuleProposed, RuleActive, RuleRetired) }

// ProjectRule is rules/ID.json.
type ProjectRule struct {
	Stamp
	ID        string     `json:"id" must:"id" doc:"The file's name, without .json."`
	Text      string     `json:"text" must:"given,short" doc:"What to do or to avoid."`
	Rationale string     `json:"rationale" must:"short" doc:"Why."`
	Paths     []string   `json:"paths" must:"glob" doc:"The files that it is about, as paths or globs. With no paths and no tags, it always applies."`
	Tags      []string   `json:"tags" must:"line" doc:"The domains that it is about."`
	Status    RuleStatus `json:"status" must:"given" doc:"Only an active rule reaches a model as an instruction."`
	Source    string     `json:"source,omitempty" must:"line" doc:"Where it came from, such as user, agent, survey or task:ID."`
	Created   time.Time  `json:"created,omitzero" doc:"When it was first written."`
}

// Component is components/ID.json.
type Component struct {
	Stamp
	ID             string   `json:"id" must:"id" doc:"The file's name, without .json."`
	Name           string   `json:"name" must:"given,line" doc:"What people call it."`
	Responsibility string   `json:"responsibility" must:"short" doc:"What it is for."`
	Paths          []string `json:"paths" must:"glob" doc:"Its files, as paths or globs."`
	DependsOn      []string `json:"dependsOn" must:"id" doc:"The ids of the components that it uses."`
	Tags           []string `json:"tags" must:"line" doc:"Its domains."`
}
