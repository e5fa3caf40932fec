package transfer

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
)

// eachInt64 visits every int64 in a value. With fill, it first gives each pointer and list an item.
func eachInt64(v reflect.Value, name string, fill bool, visit func(name string, number reflect.Value)) {
	const deepest = 6 // an intent has intents
	switch v.Kind() {
	case reflect.Int64:
		visit(name, v)
	case reflect.Pointer:
		if fill {
			v.Set(reflect.New(v.Type().Elem()))
		}
		eachInt64(v.Elem(), name, fill, visit)
	case reflect.Slice:
		if fill && strings.Count(name, ".") < deepest {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		for i := range v.Len() {
			eachInt64(v.Index(i), name, fill, visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			eachInt64(v.Field(i), name+"."+v.Type().Field(i).Name, fill, visit)
		}
	case reflect.Map, reflect.Interface:
		panic(name + " is of a kind that this test can't look into")
	}
}

func TestEveryInt64OfAPayloadIsRemappedOrKnownToBeNoID(t *testing.T) {
	noIDs := []string{"RequestFailed.DelayMs", "QuestionAsked.TimeoutMs"}
	const old, newEvent, newBody = 1, 2, 3
	for _, payload := range event.Payloads {
		kind := reflect.TypeOf(payload)
		filled := reflect.New(kind).Elem()
		eachInt64(filled, kind.Name(), true, func(_ string, number reflect.Value) { number.SetInt(old) })
		payload, _ = reflect.TypeAssert[event.Payload](filled)
		remapped := remap(payload, func(int64) int64 { return newEvent }, func(int64) int64 { return newBody })
		eachInt64(reflect.ValueOf(remapped), kind.Name(), false, func(name string, number reflect.Value) {
			want := int64(newEvent)
			if slices.Contains(noIDs, name) || strings.HasSuffix(name, ".DurationMs") {
				want = old
			} else if name == "RequestSent.Body" {
				want = newBody
			}
			if number.Int() != want {
				t.Errorf("%s is not remapped. Add it to remap if it names an event, or else to this test's list.", name)
			}
		})
	}
}
