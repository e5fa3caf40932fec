package config

// NativeToolBytes is small by default, so that no number of tools adds a kilobyte to the prefix.
var NativeToolBytes = integer(Definition{
	Key: "context.nativeToolBytes", Group: "Context", Title: "Room for much-used tools", Default: "750", Advanced: true,
	Description: "Bytes of the prefix for the deferred tools that are used most in this project, which then need no search. 0 sends none. It holds from the next epoch on.",
}, 0, 50_000)
