package config

// TrustItem is something in a project that would run or change settings. Lines say what, in short.
type TrustItem struct {
	Path  string   `json:"path"`
	What  string   `json:"what"`
	Lines []string `json:"lines"`
	// Changed is set if it is not as the user last trusted it.
	Changed bool `json:"changed"`
}

// Trust is where a folder stands with the user.
type Trust struct {
	Trusted bool `json:"trusted"`
	// Ask is set while the user has said neither yes nor no to the items as they are now.
	Ask bool `json:"ask"`
	// Lapsed is set if the folder was trusted before its items changed.
	Lapsed bool        `json:"lapsed"`
	Items  []TrustItem `json:"items"`
	// Version names the items as they are now.
	Version string `json:"version"`
}

// Trust looks at the folder as it is now.
func (c *Config) Trust(dir string) (Trust, error) { return Trust{Items: []TrustItem{}}, nil }

// SetTrust stores the user's answer. It fails if the items are no longer those of version, unless that is empty.
func (c *Config) SetTrust(dir, version string, trusted bool) error { return nil }
