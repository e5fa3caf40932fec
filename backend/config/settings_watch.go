package config

// WatchLimit leaves watches to other programs, and serves file systems that send no events.
var WatchLimit = integer(Definition{
	Key: "files.watchLimit", Group: "Editor", Title: "Watched folders", Default: "8192", Advanced: true,
	Description: "The most folders that the system watches for changes. Others are checked every few seconds. 0 suits a network drive. It holds once the project is opened again.",
}, 0, 1_000_000)
