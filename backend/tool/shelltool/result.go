package shelltool

import (
	"strings"

	"transom/backend/event"
	"transom/backend/shell"
	"transom/backend/tool"
)

// statusRoom is the part of a result that is kept free for the status after the output.
const statusRoom = 300

const straysNote = "Processes that it left running were killed. To keep one, run it with background, without & or nohup."

// result gives the model the output and then the status, and the user the output and the summary.
func result(report shell.Report, summary, status string) tool.Result {
	if report.Strays {
		status = strings.TrimSpace(status + " " + straysNote)
	}
	content := report.Plain
	if status != "" {
		if content != "" && !strings.HasSuffix(content, "\n") {
			content += "\n"
		}
		content += "[" + status + "]"
	}
	outcome := tool.Result{Content: content, Display: event.Display{Summary: summary, Output: report.Colored}}
	if report.State != shell.Running {
		outcome.Display.ExitCode = &report.ExitCode
		outcome.Failed = report.State != shell.Exited || report.ExitCode != 0
	}
	return outcome
}
