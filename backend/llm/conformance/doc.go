// Package conformance holds the tests that every provider passes, over real HTTP.
// A new API joins them with a row in subjects and a vocabulary of its events.
package conformance
