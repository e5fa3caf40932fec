// Package event defines the records of a session's append-only log. Their JSON
// is both a stored format and the output of `transom run --json`: add fields
// and types freely, but never rename or repurpose one.
package event

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Type names a kind of event.
type Type string

// Payload is what an event says.
type Payload interface{ Type() Type }

// Event is one record of the log. Parent is the event before it, which for the
// first event of a fork belongs to another session.
type Event struct {
	ID      int64     `json:"id"`
	Parent  int64     `json:"parent"`
	Session string    `json:"session"`
	Time    time.Time `json:"time"`
	Type    Type      `json:"type"`
	Data    Payload   `json:"data"`
}

// Payloads holds a zero value of every kind of payload.
var Payloads = slices.Concat([]Payload{
	SessionStarted{}, RunStarted{}, RunEnded{},
	UserMessage{}, MessageQueued{}, MessageWithdrawn{},
	EpochStarted{}, TailObserved{}, RequestSent{}, RequestFailed{}, AssistantMessage{}, Nudged{}, ModelNoticed{},
	PermissionRequested{}, PermissionDecided{}, ToolStarted{}, ToolResult{},
	QuestionAsked{}, QuestionAnswered{},
	FileSeen{}, EditStarted{}, NotebookUpdated{}, DirectoryToggled{},
	LimitsObserved{}, TaskEnded{}, HistorySnipped{}, HistoryArchived{}, CompactionRequested{}, SummaryReceived{},
	ContextEdited{}, CommandRan{},
	FilesChanged{}, Rewound{}, ChangesReviewed{}, AgentTold{}, SecretRedacted{},
	SkillLoaded{}, SkillCommandsStarted{}, HookRan{}, ImageTranscribed{}, ChecksStarted{}, SurveyStarted{}, SurveyEnded{}, VerifyRequested{}, TaskVerified{},
}, childPayloads, worktreePayloads, contestPayloads, modePayloads, todoPayloads)

var payloadTypes = func() map[Type]reflect.Type {
	types := make(map[Type]reflect.Type, len(Payloads))
	for _, payload := range Payloads {
		types[payload.Type()] = reflect.TypeOf(payload)
	}
	return types
}()

// lenient takes what encoding/json would, which is half as fast, and decoding is most of the time that a session takes to open.
var lenient = jsonv2.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsonv2.MatchCaseInsensitiveNames(true))

// Decode reads the JSON of a payload of the given type.
func Decode(kind Type, data []byte) (Payload, error) {
	goType, known := payloadTypes[kind]
	if !known {
		return nil, fmt.Errorf("event type %q is unknown; a newer Transom wrote it, so upgrade to open this session", kind)
	}
	target := reflect.New(goType)
	if err := jsonv2.Unmarshal(data, target.Interface(), lenient); err != nil {
		return nil, fmt.Errorf("decode a %s event: %w", kind, err)
	}
	payload, _ := reflect.TypeAssert[Payload](target.Elem())
	return payload, nil
}

// UnmarshalJSON picks the payload's Go type from the event's type.
func (e *Event) UnmarshalJSON(data []byte) error {
	type plain Event
	envelope := struct {
		*plain
		Data json.RawMessage `json:"data"`
	}{plain: (*plain)(e)}
	if err := json.Unmarshal(data, &envelope); err != nil {
		return err
	}
	var err error
	e.Data, err = Decode(e.Type, envelope.Data)
	return err
}
