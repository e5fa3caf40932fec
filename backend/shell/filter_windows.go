package shell

// mayLinger is false, since a pipe that a process still holds could not be read to its end.
func (t *tree) mayLinger() bool { return false }
