//go:build !linux && !darwin

package sandbox

var mechanisms []mechanism

const remedy = "Transom has a sandbox only on Linux and macOS. On Windows, run it in WSL 2 to get one."
