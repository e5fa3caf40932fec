//go:build unix && !linux && !darwin

package checkpoint

func (dir) stampsListings() bool { return false }

func birth(string) int64 { return 0 }
