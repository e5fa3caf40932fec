package engine

import (
	"context"
	"slices"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm/provider"
	"transom/backend/prompt"
	"transom/backend/tool/toolsearch"
)

// ToolList is every tool that the agent has just now.
type ToolList struct {
	Tools []ListedTool `json:"tools"`
	// PrefixTokens is what all tools take of a new epoch's prefix, and DeferredTokens the part of it that the deferred ones take: their groups' names.
	PrefixTokens   int `json:"prefixTokens"`
	DeferredTokens int `json:"deferredTokens"`
}

// ListedTool is a tool with its cost and its record in this project.
type ListedTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Group is empty for a tool that is always sent, and Server for one of Transom's own.
	Group  string `json:"group"`
	Server string `json:"server"`
	// Native is set if a new epoch would send the tool, and Denied if a rule forbids every call of it.
	Native bool `json:"native"`
	Denied bool `json:"denied"`
	// Tokens is the cost of its description and schema: in the prefix if it is native, and otherwise once it is found.
	Tokens    int `json:"tokens"`
	Calls     int `json:"calls"`
	Successes int `json:"successes"`
	// SuccessRate is from 0 to 1. It and MeanMs are 0 without a call.
	SuccessRate float64 `json:"successRate"`
	MeanMs      float64 `json:"meanMs"`
}

// AwaitServers starts the servers and waits for them. It says in a line for each why one has no tools.
func (e *Engine) AwaitServers(ctx context.Context) (absent []string) {
	e.servers.await(ctx)
	return e.servers.absent()
}

// Tools lists Transom's own tools, and those of the servers that are up. It starts none and waits for none.
func (e *Engine) Tools() (list ToolList, err error) {
	values, err := e.settings("")
	if err != nil {
		return list, err
	}
	policy := e.policy(values).With(withoutReporting(nil))
	stock, sent := e.toolbox.stock(policy), sessionTools{toolbox: e.toolbox, fixed: e.toolbox.fixed}.Opening(policy)
	withheld := withheldTools(values)
	for _, each := range stock.Index {
		spec, use := each.Spec, stock.Use[each.Spec.Name]
		if slices.Contains(withheld, spec.Name) && use.Calls == 0 || !policy.Has(spec.Name) {
			continue
		}
		at := slices.IndexFunc(sent, func(other event.ToolSpec) bool { return other.Name == spec.Name })
		native := at >= 0 && !slices.Contains(withheld, spec.Name)
		if native {
			spec = sent[at]
			list.PrefixTokens += specTokens(spec)
		}
		if spec.Name == toolsearch.SearchName {
			list.DeferredTokens = specTokens(spec) - specTokens(each.Spec)
		}
		list.Tools = append(list.Tools, ListedTool{
			Name: spec.Name, Description: spec.Description, Group: each.Group, Server: toolsearch.Server(each.Tool),
			Native: native, Denied: !stock.Offers(each.Tool), Tokens: specTokens(spec),
			Calls: use.Calls, Successes: use.Calls - use.Failures, SuccessRate: use.SuccessRate(), MeanMs: use.MeanMillis(),
		})
	}
	return list, nil
}

func specTokens(spec event.ToolSpec) int {
	return prompt.EstimateTokens(spec.Description + "\n\n" + string(spec.Parameters))
}

// withheldTools goes by the model's name, which is all that the choice of an edit tool rests on.
func withheldTools(values *config.Values) []string {
	wanted, _ := values.Connection() // what is wrong with it is told when a run begins
	if edits := config.EditFormat.In(values); edits == "apply_patch" || edits == config.Auto && provider.AbilitiesOf(wanted, provider.Model{}).ApplyPatch {
		return []string{"file_patch"}
	}
	return []string{"apply_patch"}
}
