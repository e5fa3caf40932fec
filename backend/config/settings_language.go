package config

import (
	"slices"

	"transom/backend/lsp"
)

// The settings of language servers.
var (
	LanguageEnabled = boolean(Definition{
		Key: "language.enabled", Group: "Language servers", Title: "Use language servers", Default: "true", Env: "TRANSOM_LANGUAGE_SERVERS",
		Description: "Start gopls, typescript-language-server, pyright, rust-analyzer or clangd from the PATH when a file calls for it, in a trusted folder.",
	})
	MoreLanguageServers = list(Definition{
		Key: "language.servers", Group: "Language servers", Title: "More servers",
		Description: "Extensions and a command, such as .rb .rake = solargraph stdio. They go before the built-in ones.",
	}, func(text string) error { _, err := lsp.ParseSpec(text); return err })
	FormatOnSave = boolean(Definition{
		Key: "language.formatOnSave", Group: "Language servers", Title: "Format on save", Default: "false",
		Description: "Have the language server format a file when you save it.",
	})
	LanguageWaitMs = integer(Definition{
		Key: "language.waitMs", Group: "Language servers", Title: "Wait for errors (ms)", Default: "5000", Advanced: true,
		Description: "How long the agent waits for a language server, before an edit and after it, to learn which errors the edit caused. With 0 it is not told.",
	}, 0, 120_000)
)

// LanguageServers lists the servers that may run, those of the highest layer first.
func (v *Values) LanguageServers() (specs []lsp.Spec) {
	if !LanguageEnabled.In(v) {
		return nil
	}
	for _, text := range slices.Backward(MoreLanguageServers.In(v)) {
		if spec, err := lsp.ParseSpec(text); err == nil {
			specs = append(specs, spec)
		}
	}
	return append(specs, lsp.Known...)
}
