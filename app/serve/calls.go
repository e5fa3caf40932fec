package serve

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
)

// The largest file that the editor opens fits, even if JSON escapes every byte.
const maxCallBytes = 64 << 20

// calls runs the services' methods as Wails does: a JSON array of arguments in, one result or an error out.
type calls map[string]reflect.Value

func newCalls(services []any) calls {
	byName := calls{}
	for _, service := range services {
		byName[reflect.TypeOf(service).Elem().Name()] = reflect.ValueOf(service)
	}
	return byName
}

func (c calls) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("service") + "." + r.PathValue("method")
	var method reflect.Value
	if service, found := c[r.PathValue("service")]; found {
		method = service.MethodByName(r.PathValue("method"))
	}
	if !method.IsValid() {
		http.Error(w, fmt.Sprintf("There is no call %q. Reload the page.", name), http.StatusNotFound)
		return
	}
	arguments, err := decodeArguments(method.Type(), http.MaxBytesReader(w, r.Body, maxCallBytes))
	if err != nil {
		http.Error(w, fmt.Sprintf("%s takes a JSON array of %d arguments: %v.", name, method.Type().NumIn(), err), http.StatusBadRequest)
		return
	}
	var result any
	for _, returned := range method.Call(arguments) {
		if returned.Type() != reflect.TypeFor[error]() {
			result = returned.Interface()
		} else if err, failed := reflect.TypeAssert[error](returned); failed {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(result) // fails only if the page has left
}

func decodeArguments(method reflect.Type, body io.Reader) ([]reflect.Value, error) {
	var raw []json.RawMessage
	if err := json.NewDecoder(body).Decode(&raw); err != nil {
		return nil, err
	}
	if len(raw) != method.NumIn() {
		return nil, fmt.Errorf("it got %d", len(raw))
	}
	arguments := make([]reflect.Value, len(raw))
	for i := range raw {
		argument := reflect.New(method.In(i))
		if err := json.Unmarshal(raw[i], argument.Interface()); err != nil {
			return nil, err
		}
		arguments[i] = argument.Elem()
	}
	return arguments, nil
}
