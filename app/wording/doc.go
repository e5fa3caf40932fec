// Package wording checks that the window can translate what Go says.
//
// Go speaks English, for the log, the command line and the model. The page matches its texts against the format strings
// in frontend/src/locales/*/go, and this package's test holds those catalogs to the source. See docs/translations.md.
package wording
