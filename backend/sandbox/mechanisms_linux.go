package sandbox

import "sync"

// mechanisms are this system's, best first.
var mechanisms = []mechanism{
	{Bubblewrap, sync.OnceValues(probeBubblewrap), bubblewrapPrefix, []string{readOnlyRefusal, busyRefusal, nodeRefusal}},
	{Landlock, sync.OnceValues(probeLandlock), landlockPrefix, []string{accessRefusal}},
}

const remedy = "For a sandbox, install the package bubblewrap and allow user namespaces, or use Linux 5.19 or later with Landlock. Then restart Transom."
