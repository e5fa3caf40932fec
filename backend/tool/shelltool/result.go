package shelltool

import (
	"strings"

	"transom/backend/event"
	"transom/backend/shell"
	"transom/backend/tool"
)

// statusRoom is the part of a result that is kept free for the status after the output.
const statusRoom = 400

const (
	straysNote  = "Processes that it left running were killed. To keep one, run it with background, without & or nohup."
	blockedNote = "The sandbox seems to have blocked this. If it is needed, call shell again with outside_sandbox, which asks the user."
)

// result gives the model the output and then the status, and the user the output and the summary.
func result(command shell.Command, report shell.Report, summary, status string) tool.Result {
	if report.Strays {
		status = strings.TrimSpace(status + " " + straysNote)
	}
	blocked := seemsBlocked(command, report)
	if blocked {
		status += " " + blockedNote
	}
	content := report.Plain
	if status != "" {
		if content != "" && !strings.HasSuffix(content, "\n") {
			content += "\n"
		}
		content += "[" + status + "]"
	}
	outcome := tool.Result{Content: content, Display: event.Display{Summary: summary, Output: report.Colored, Blocked: blocked}}
	if report.State != shell.Running {
		outcome.Display.ExitCode = &report.ExitCode
		outcome.Failed = report.State != shell.Exited || report.ExitCode != 0
	}
	return outcome
}

func seemsBlocked(command shell.Command, report shell.Report) bool {
	// A shell says "permission denied" of a file that is no program, too.
	const notExecutable = 126
	failed := report.State == shell.TimedOut || report.State == shell.Exited && report.ExitCode != 0 && report.ExitCode != notExecutable
	return failed && command.Sandbox.Blocked(report.Plain, command.Dir)
}
