package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/provider"
)

// connection is a model as the settings name it, with what is known of it.
type connection struct {
	values *config.Values
	key    string
	limits *limits
	quirks quirks

	// built is what provider was made from.
	built    llm.Config
	provider llm.Provider
}

func (e *Engine) newConnection(values *config.Values) *connection {
	return &connection{values: values, limits: e.newLimits(values), quirks: loadQuirks(e.options.Store, values)}
}

// unlock reads the key, which can wait for the user.
func (c *connection) unlock(ctx context.Context) (err error) {
	if c.values.ModelReady() {
		c.key, err = c.values.Secret(ctx)
		return err
	}
	return &event.Problem{
		Code:   event.ProblemSetup,
		Cause:  fmt.Sprintf("No model is connected: %s needs a key.", config.BaseURL.In(c.values)),
		Remedy: cmp.Or(c.values.KeyWithheld(), "Connect one in the window, or set llm.apiKey (TRANSOM_API_KEY), or point llm.baseUrl (TRANSOM_BASE_URL) at a local server."),
	}
}

// model settles what the settings leave open by the provider's list, which may come late, and by what the server has refused.
func (c *connection) model(e *Engine, session string) (model agent.Model, err error) {
	wanted, err := c.values.Connection()
	if err != nil {
		return model, err
	}
	wanted.APIKey, wanted.Session = c.key, session
	abilities := provider.AbilitiesOf(wanted, c.limits.listed.Model)
	wanted.Omit, wanted.MaxOutput = slices.Concat(abilities.Omit, c.quirks.Omit), abilities.MaxOutput
	format := config.ToolFormat.In(c.values)
	wanted.XML = wanted.Transcript || format == "xml" || format == config.Auto && (!abilities.Tools || c.quirks.NoTools)
	if c.provider == nil || !reflect.DeepEqual(wanted, c.built) {
		c.built, wanted.LoadImage = wanted, e.options.Store.Blob
		if c.provider, err = provider.New(wanted); err != nil {
			return model, err
		}
	}
	images := config.Images.In(c.values)
	model = agent.Model{
		Provider: c.provider, Endpoint: wanted.BaseURL, Name: wanted.Model, TailForm: config.Tail.In(c.values),
		MaxTokens: wanted.MaxTokens, Local: provider.IsLocal(wanted.BaseURL), Withheld: []string{"apply_patch"},
		Wire: event.Wire{
			Effort: wanted.Effort, XML: wanted.XML, Transcript: wanted.Transcript, LongCache: wanted.LongCache,
			Blind: c.quirks.NoImages || images == "off" || images == config.Auto && !abilities.Images,
		},
	}
	if wanted.API != llm.APIChat {
		model.Wire.API = string(wanted.API)
	}
	if model.TailForm == config.TailAuto {
		model.TailForm = c.provider.TailForm()
	}
	if edits := config.EditFormat.In(c.values); edits == "apply_patch" || edits == config.Auto && abilities.ApplyPatch {
		model.Withheld = []string{"file_patch"}
	}
	return model, nil
}

// askOnce makes a small request outside any run: of the cheap model if there is one, or else of the session's.
func (e *Engine) askOnce(ctx context.Context, session string, request llm.Request) (llm.Reply, error) {
	values, err := e.settings(session)
	if err == nil {
		values, err = values.ForModel(config.CheapModel.In(values))
	}
	if err != nil {
		return llm.Reply{}, err
	}
	reply, _, err := e.newConnection(values).askAdapting(ctx, e, session, request, func(event.DeltaKind, string) {})
	return reply, err
}

// askAdapting asks again for as long as a refusal teaches something. It returns the last body that was sent, if any.
func (c *connection) askAdapting(ctx context.Context, e *Engine, session string, request llm.Request, show func(event.DeltaKind, string)) (llm.Reply, llm.Body, error) {
	if err := c.unlock(ctx); err != nil {
		return llm.Reply{}, nil, err
	}
	for {
		model, err := c.model(e, session)
		if err != nil {
			return llm.Reply{}, nil, err
		}
		body, err := model.Provider.Encode(request)
		if err != nil {
			return llm.Reply{}, nil, err
		}
		reply, err := model.Provider.Stream(ctx, body, show)
		refusal, refused := errors.AsType[*llm.Error](err)
		if !refused {
			return reply, body, err
		}
		if _, learned := c.learn(e.options.Store, refusal); !learned {
			return reply, body, err
		}
	}
}
