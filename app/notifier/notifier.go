// Package notifier shows desktop notifications.
package notifier

// Note is a notification. A later one with the same Topic takes its place, where the system allows.
type Note struct {
	Topic, Title, Body string
	// Action names what Clicked does, for systems that show it as a button.
	Action  string
	Clicked func()
}
