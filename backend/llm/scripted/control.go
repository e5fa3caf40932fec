package scripted

import (
	"encoding/json"
	"net/http"
)

// EnableControl lets another process drive the server:
//
//	POST /control/replies   appends a JSON array of replies to the script
//	POST /control/release   lets a held reply go on
//	POST /control/refuse    sets the Refusals, as a JSON object
//	GET  /control/requests  lists the requests, each with its body as "raw"
func (s *Server) EnableControl() {
	for _, root := range []string{"/control/", "/v1/control/"} {
		s.mux.HandleFunc("POST "+root+"replies", s.addReplies)
		s.mux.HandleFunc("POST "+root+"release", func(http.ResponseWriter, *http.Request) { s.Release() })
		s.mux.HandleFunc("POST "+root+"refuse", s.setRefusals)
		s.mux.HandleFunc("GET "+root+"requests", s.listRequests)
	}
}

func (s *Server) addReplies(w http.ResponseWriter, r *http.Request) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	var replies []Reply
	if err := decoder.Decode(&replies); err != nil {
		send(w, failure(http.StatusBadRequest, "Send a JSON array of replies: "+err.Error()))
		return
	}
	s.Add(replies...)
}

func (s *Server) setRefusals(w http.ResponseWriter, r *http.Request) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	var refusals Refusals
	if err := decoder.Decode(&refusals); err != nil {
		send(w, failure(http.StatusBadRequest, "Send a JSON object of refusals: "+err.Error()))
		return
	}
	s.Refuse(refusals)
}

func (s *Server) listRequests(w http.ResponseWriter, _ *http.Request) {
	type listed struct {
		Request
		Raw string `json:"raw"`
	}
	list := []listed{}
	for _, request := range s.Requests() {
		list = append(list, listed{request, string(request.Raw)})
	}
	send(w, Reply{Status: http.StatusOK, Body: mustMarshal(list)})
}
