package sandbox

// userCanWrite is never asked, since nothing is confined here.
func userCanWrite(string) bool { return false }
