package transfer

import (
	"math"
	"reflect"
	"slices"

	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
)

// maxDepth is far above what any setting lets sub-agents reach.
const maxDepth = 16

// child is a sub-agent's session as an export has it.
type child struct {
	id, parent, title string
	events            []event.Event
}

// readLine returns a session's events through the given one, with no known key in them.
func readLine(db *store.Store, id string, through int64) ([]event.Event, error) {
	events, err := db.Events(id, 0)
	events = slices.DeleteFunc(events, func(e event.Event) bool { return e.ID > through })
	for i := 0; i < len(events) && err == nil; i++ {
		events[i].Data, err = withoutKeys(events[i].Data)
	}
	return events, err
}

// childrenOf returns the sub-agents that a line started, each before its own. What one did after a fork is not the fork's.
func childrenOf(db *store.Store, id string, events []event.Event, through int64) (all []child, err error) {
	last := map[string]int64{}
	for _, e := range events {
		last[e.Session] = e.ID
	}
	last[id] = math.MaxInt64
	met := map[string]bool{}
	for _, e := range events {
		started, starts := e.Data.(event.ChildStarted)
		if !starts || met[started.Child] {
			continue
		}
		met[started.Child] = true
		limit := min(through, last[e.Session])
		its, err := readLine(db, started.Child, limit)
		if err != nil {
			return nil, err
		}
		if !isChildOf(e.Session, its) {
			continue
		}
		below, err := childrenOf(db, started.Child, its, limit)
		if err != nil {
			return nil, err
		}
		all = append(append(all, child{started.Child, id, secret.Scrub(started.Title), its}), below...)
	}
	return all, nil
}

func isChildOf(parent string, events []event.Event) bool {
	return slices.ContainsFunc(events, func(e event.Event) bool {
		role, assigned := e.Data.(event.AgentAssigned)
		return assigned && role.Parent == parent
	})
}

// renameChildren replaces each field called Child, at any depth, so that no event is missed which names a sub-agent.
func renameChildren(payload event.Payload, rename func(string) string) event.Payload {
	var visit func(reflect.Value)
	visit = func(value reflect.Value) {
		switch value.Kind() {
		case reflect.Pointer:
			visit(value.Elem())
		case reflect.Slice:
			for i := 0; i < value.Len() && value.Type().Elem().Kind() != reflect.Uint8; i++ {
				visit(value.Index(i))
			}
		case reflect.Struct:
			for field, member := range value.Fields() {
				if field.Name != "Child" || member.Kind() != reflect.String {
					visit(member)
				} else if member.String() != "" {
					member.SetString(rename(member.String()))
				}
			}
		}
	}
	copied := reflect.New(reflect.TypeOf(payload)).Elem()
	copied.Set(reflect.ValueOf(payload))
	visit(copied)
	payload, _ = reflect.TypeAssert[event.Payload](copied)
	return payload
}
