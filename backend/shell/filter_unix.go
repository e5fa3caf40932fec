//go:build unix

package shell

// mayLinger reports whether processes are left.
func (t *tree) mayLinger() bool { return t.signal(0) }
