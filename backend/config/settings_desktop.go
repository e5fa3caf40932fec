package config

// The settings of the desktop.
var (
	Tray = boolean(Definition{
		Key: "ui.tray", Group: "Desktop", Title: "Tray icon", Default: "true",
		Description: "Show what the agent is doing in the system tray, and let a run go on there when its window is closed.",
	})
	Notifications = boolean(Definition{
		Key: "ui.notifications", Group: "Desktop", Title: "Notifications", Default: "true",
		Description: "Notify when a long run ends or the agent needs you, while the window is not in front.",
	})
	NotifyDone = boolean(Definition{
		Key: "ui.notifyDone", Group: "Desktop", Title: "Notify when done", Default: "true",
		Description: "When a run of ten seconds or more ends well, or any run whose window is closed.",
	})
	NotifyFailed = boolean(Definition{
		Key: "ui.notifyFailed", Group: "Desktop", Title: "Notify of a failure", Default: "true",
		Description: "When a run ends in an error.",
	})
	NotifyNeedsYou = boolean(Definition{
		Key: "ui.notifyNeedsYou", Group: "Desktop", Title: "Notify when needed", Default: "true",
		Description: "When the agent asks for permission, has a question or reaches a limit.",
	})
)
