package config

// The settings of the desktop.
var (
	Notifications = boolean(Definition{
		Key: "ui.notifications", Group: "Desktop", Title: "Notifications", Default: "true",
		Description: "Notify when a long run ends or the agent needs you, while the window is not in front.",
	})
)
