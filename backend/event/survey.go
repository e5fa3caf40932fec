package event

// SurveyStarted holds what a survey was asked, so that a stopped one can go on.
type SurveyStarted struct {
	Focus string       `json:"focus,omitempty"`
	Areas []SurveyArea `json:"areas"`
}

// SurveyArea is the share of the explorer whose session is Child. A path is a folder, or ends in * for just the files in one.
type SurveyArea struct {
	Child string   `json:"child"`
	Paths []string `json:"paths"`
	Files int      `json:"files"`
}

// SurveyEnded says what is on record after a survey.
type SurveyEnded struct {
	Components int `json:"components"`
	Proposed   int `json:"proposed"`
	// Shape describes the project in a model's words.
	Shape string `json:"shape"`
	Text  string `json:"text"`
}

func (SurveyStarted) Type() Type { return "survey_started" }
func (SurveyEnded) Type() Type   { return "survey_ended" }

// AgentNotice implements Noticer.
func (s SurveyEnded) AgentNotice() string { return s.Text }

// Conclusion implements Concluder.
func (s SurveyEnded) Conclusion() string { return s.Shape + "\n\n" + s.Text }
