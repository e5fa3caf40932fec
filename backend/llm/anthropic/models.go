package anthropic

import (
	"cmp"
	"context"
	"net/url"

	"github.com/tidwall/gjson"

	"transom/backend/llm/openai"
	"transom/backend/llm/wire"
)

// maxPages ends a list that never does.
const maxPages = 20

// ListModels returns a server's models in its own order, without those that are retired. It fails with an *llm.Error.
func ListModels(ctx context.Context, e *wire.Endpoint) ([]openai.Model, error) {
	e = versioned(e)
	models, query := []openai.Model{}, url.Values{"limit": {"1000"}}
	for range maxPages {
		page, err := e.Get(ctx, "models?"+query.Encode(), headersOf(e))
		if err != nil {
			return nil, err
		}
		if !page.Get("data").IsArray() {
			return nil, e.NotAnAPI("no model list")
		}
		for _, entry := range page.Get("data").Array() {
			if model := readModel(e, entry); model.ID != "" && entry.Get("lifecycle").Str != "retired" {
				models = append(models, model)
			}
		}
		last := page.Get("last_id").Str
		if !page.Get("has_more").Bool() || last == query.Get("after_id") {
			break
		}
		query.Set("after_id", last)
	}
	return models, nil
}

// readModel begins with OpenAI's form, in which a gateway lists its models for every API.
func readModel(e *wire.Endpoint, entry gjson.Result) openai.Model {
	supports := func(ability string) *bool {
		if supported := entry.Get("capabilities." + ability + ".supported"); supported.IsBool() {
			return new(supported.Bool())
		}
		return nil
	}
	model := openai.ReadModel(e, entry)
	model.MaxOutput = cmp.Or(model.MaxOutput, countOf(entry.Get("max_tokens")))
	model.Images, model.Reasoning = cmp.Or(supports("image_input"), model.Images), cmp.Or(supports("thinking"), model.Reasoning)
	if generationOf(model.ID) >= onlyAdapts {
		model.Temperature = new(false)
	}
	return model
}
