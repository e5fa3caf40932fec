package permission

import "transom/backend/event"

// Footprint returns a test for the paths that a command can change, or nil if its text does not tell.
func Footprint(intent event.Intent) func(path string) bool { return nil }
