package config

// The settings of the terminal.
var (
	TerminalShell = text(KindText, Definition{
		Key: "terminal.shell", Group: "Terminal", Title: "Shell",
		Description: "The program that a new terminal runs, with any arguments. Left empty, it is your own shell.",
	}, anyText)
	TerminalFontSize = integer(Definition{
		Key: "terminal.fontSize", Group: "Terminal", Title: "Terminal font size", Default: "12",
		Description: "In pixels.",
	}, 8, 32)
	TerminalScreenReader = boolean(Definition{
		Key: "terminal.screenReader", Group: "Terminal", Title: "Screen reader mode", Default: "false",
		Description: "Let a screen reader read the terminal's lines and announce new output. Heavy output gets slower.",
	})
)
