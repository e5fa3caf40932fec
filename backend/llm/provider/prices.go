package provider

import (
	"cmp"

	"transom/backend/event"
	"transom/backend/llm"
)

// Prices completes a model's listed prices with the user's, which win. Unless input and output both have one, there are none.
func Prices(config llm.Config, listed Model, set event.Prices) event.Prices {
	prices := event.Prices{Input: cmp.Or(set.Input, listed.InputPrice), Output: cmp.Or(set.Output, listed.OutputPrice)}
	if prices.Input == 0 || prices.Output == 0 && listed.InputPrice == 0 {
		return event.Prices{}
	}
	name := nameOf(config.Model)
	if set.Input == 0 {
		prices.CacheRead, prices.CacheWrite = listed.CacheReadPrice, listed.CacheWritePrice
	} else if _, share, known := Catalogue(config.Model); known {
		if prices.CacheRead = prices.Input * share; name.is(claude) || name.gptFrom("5.6") {
			prices.CacheWrite = prices.Input * 1.25
		}
	}
	if config.LongCache && name.is(claude) && prices.CacheWrite > 0 {
		prices.CacheWrite = prices.Input * 2
	}
	prices.CacheRead = cmp.Or(set.CacheRead, prices.CacheRead)
	return prices
}
