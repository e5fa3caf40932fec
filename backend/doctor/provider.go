package doctor

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/provider"
)

// A local server may have to load the model first.
const providerPatience = 2 * time.Minute

func checkProvider(ctx context.Context, values *config.Values) []Finding {
	const check = "provider"
	if values == nil {
		return []Finding{{check, Warn, "Not checked, since the settings can't be used.", "Mend the settings first."}}
	}
	if !values.ModelReady() {
		return []Finding{{
			check, Fail, config.BaseURL.In(values) + " needs a key, and there is none.",
			cmp.Or(values.KeyWithheld(), "Connect a model in the window, or set llm.apiKey (TRANSOM_API_KEY), or point llm.baseUrl (TRANSOM_BASE_URL) at a local server."),
		}}
	}
	connection, err := values.Unlocked(ctx)
	if err != nil {
		return []Finding{failed(check, err, "")}
	}
	format := config.ToolFormat.In(values)
	connection.XML, connection.StallTimeout = connection.Transcript || format == "xml", min(connection.StallTimeout, providerPatience)
	answered := Finding{Check: check, Status: OK, Detail: fmt.Sprintf("%s answered at %s, over the %s API.", connection.Model, connection.BaseURL, connection.API)}
	xml, err := provider.CheckAsUsed(ctx, connection, format == config.Auto)
	if xml {
		answered.Detail += " It refuses native tools, so XML tool calls are used."
	}
	if err != nil {
		if answered = failed(check, err, "Check llm.baseUrl and llm.model."); provider.CodeOf(err) == event.ProblemAuth {
			answered.Remedy = cmp.Or(values.KeyWithheld(), answered.Remedy)
		}
		return []Finding{answered}
	}
	// The request has loaded the model, so its window is known now.
	return []Finding{answered, checkModel(ctx, values, connection)}
}

func checkModel(ctx context.Context, values *config.Values, connection llm.Config) Finding {
	const check = "model"
	listing, err := provider.Describe(ctx, connection)
	set, listed := config.ContextWindow.In(values), listing.Model.ContextWindow
	catalogued, _, _ := provider.Catalogue(connection.Model)
	limited := *cmp.Or(config.SpendingLimit.In(values), new(0.0)) > 0
	switch small := listing.TooSmall(); {
	case small != nil && set == 0:
		return failed(check, small, "")
	case listed > 0 && set > listed:
		return Finding{check, Warn, fmt.Sprintf("llm.contextWindow is %d, but the provider says %d.", set, listed), "Unset llm.contextWindow."}
	case limited && provider.Prices(connection, listing.Model, values.Prices()).Input == 0:
		return Finding{check, Warn, "It has no known prices, so agent.spendingLimit holds only if the provider reports costs.", "Set llm.inputPrice and llm.outputPrice."}
	case set > 0:
		return Finding{Check: check, Status: OK, Detail: fmt.Sprintf("Its window is set to %d tokens.", set)}
	case listed > 0:
		return Finding{Check: check, Status: OK, Detail: fmt.Sprintf("It is listed, with a window of %d tokens.", listed)}
	case listing.Model.ID != "" && listing.Server == "" && catalogued > 0:
		return Finding{Check: check, Status: OK, Detail: fmt.Sprintf("It is listed, and its family has a window of %d tokens.", catalogued)}
	case err != nil:
		return Finding{check, Warn, "The provider gives no list of models, so the window is a guess. " + failed(check, err, "").Detail, "Set llm.contextWindow."}
	case listing.Model.ID == "":
		return Finding{check, Warn, connection.Model + " is not in the provider's list, so its window is a guess.", "Take an id from `transom models`, or set llm.contextWindow."}
	}
	return Finding{check, Warn, "It is listed without a window, so that is a guess.", "Set llm.contextWindow."}
}
