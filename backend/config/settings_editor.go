package config

// The editor's settings, which only the page reads.
var (
	EditorVim = boolean(Definition{
		Key: "editor.vim", Group: "Editor", Title: "Vim keys", Default: "false",
		Description: "Edit with Vim's modes, motions and commands.",
	})
	EditorWordWrap = boolean(Definition{
		Key: "editor.wordWrap", Group: "Editor", Title: "Word wrap", Default: "false",
		Description: "Wrap long lines at the edge of the editor.",
	})
	EditorTabSize = integer(Definition{
		Key: "editor.tabSize", Group: "Editor", Title: "Tab size", Default: "4",
		Description: "The width of an indent, where neither .editorconfig nor the file's own text gives one.",
	}, 1, 16)
)
