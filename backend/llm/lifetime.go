package llm

import "time"

// CacheLifetime is the shortest time for which providers keep a prompt that is not used.
const CacheLifetime = 5 * time.Minute
