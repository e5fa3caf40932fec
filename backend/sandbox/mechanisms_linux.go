package sandbox

import "sync"

// mechanisms are this system's, best first.
var mechanisms = []mechanism{
	{Bubblewrap, sync.OnceValues(probeBubblewrap), bubblewrapPrefix, []string{readOnlyRefusal, "device or resource busy"}},
	{Landlock, sync.OnceValues(probeLandlock), landlockPrefix, []string{"permission denied"}},
}

const remedy = "For a sandbox, install the package bubblewrap and allow user namespaces, or use Linux 5.19 or later with Landlock. Then restart Transom."
