package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/store"
)

// Servers are upgraded, so what one refused is tried again after this long.
const quirkAge = 24 * time.Hour

// quirks are what a server has refused for a model in one API.
type quirks struct {
	Omit    []string  `json:"omit,omitempty"`
	NoTools bool      `json:"noTools,omitempty"`
	Learned time.Time `json:"learned"`
	// NoImages lasts for a run only, since the fault may lie in one image.
	NoImages bool `json:"-"`
}

func quirkShelf(values *config.Values) store.Shelf {
	reach, _ := values.Connection() // the request reports what is wrong with it
	return store.Shelf{Kind: "model quirks", Owner: reach.BaseURL + " " + string(reach.API)}
}

func loadQuirks(db *store.Store, values *config.Values) (known quirks) {
	kept, err := db.Preferences(quirkShelf(values))
	if err != nil || json.Unmarshal([]byte(kept[config.Model.In(values)]), &known) != nil || time.Since(known.Learned) > quirkAge {
		return quirks{}
	}
	return known
}

// learn reports whether the next request can do without what the server refused.
func (c *connection) learn(db *store.Store, refusal *llm.Error) (notice event.ModelNoticed, learned bool) {
	name := c.built.Model
	switch {
	case refusal.Parameter != "" && !slices.Contains(c.built.Omit, refusal.Parameter):
		c.quirks.Omit = append(c.quirks.Omit, refusal.Parameter)
		notice = event.ModelNoticed{Kind: event.NoticeParameter, Text: fmt.Sprintf("The server refuses %[2]s for %[1]s, so Transom does without it, or sends the nearest thing that it takes.", name, refusal.Parameter)}
	case refusal.Code == event.ProblemTools && !c.built.XML && config.ToolFormat.In(c.values) == config.Auto:
		c.quirks.NoTools = true
		notice = event.ModelNoticed{Kind: event.NoticeXML, Text: fmt.Sprintf("The server refuses native tools for %s, so Transom has switched to XML tool calls.", name)}
	case refusal.Code == event.ProblemImage && !c.quirks.NoImages:
		c.quirks.NoImages = true
		return event.ModelNoticed{Kind: event.NoticeImages, Text: refusal.Cause + " The run goes on with a note in place of each image."}, true
	default:
		return notice, false
	}
	c.quirks.Learned = time.Now()
	if encoded, err := json.Marshal(c.quirks); err == nil {
		_ = db.SetPreference(quirkShelf(c.values), name, string(encoded)) // only a cache
	}
	return notice, true
}
