package sandbox

func LandlockLacksScopes() bool  { return landlockVersion() < scopesVersion }
func LandlockLacksSockets() bool { return landlockVersion() < socketsVersion }
