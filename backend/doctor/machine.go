package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"transom/backend/config"
	"transom/backend/sandbox"
	"transom/backend/secret"
	"transom/backend/shell"
)

const patience = 30 * time.Second

func checkKeychain(ctx context.Context, settings *config.Config) Finding {
	const check, inFiles = "keychain", "Keys are kept in files that only you can read."
	if settings == nil {
		return Finding{check, Warn, "Not checked, since there is no database.", "Mend the database first."}
	}
	if strings.EqualFold(settings.Getenv("TRANSOM_KEYCHAIN"), "off") {
		return Finding{Check: check, Status: OK, Detail: "TRANSOM_KEYCHAIN turns it off. " + inFiles}
	}
	answered := make(chan error, 1)
	go func() { answered <- settings.CheckKeychain() }()
	err := errors.New("it does not answer")
	select {
	case err = <-answered:
	case <-ctx.Done():
	case <-time.After(patience):
	}
	if err != nil {
		return Finding{check, Warn, fmt.Sprintf("It can't be used: %v. %s", err, inFiles), "Start or unlock the system's keychain, such as GNOME Keyring or KWallet, or set TRANSOM_KEYCHAIN=off."}
	}
	return Finding{Check: check, Status: OK, Detail: "It answers, and holds the keys that you save."}
}

func checkGit(ctx context.Context) Finding {
	const check, remedy = "git", "Install git 2.31 or later, and put it on the PATH."
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	command := exec.CommandContext(ctx, "git", "--version")
	command.Env = secret.Environ()
	output, err := command.Output()
	if err != nil {
		return Finding{check, Fail, fmt.Sprintf("It does not run: %v.", err), remedy}
	}
	var major, minor int
	version := strings.TrimSpace(string(output))
	if _, err := fmt.Sscanf(version, "git version %d.%d", &major, &minor); err != nil || major < 2 || major == 2 && minor < 31 {
		return Finding{check, Fail, fmt.Sprintf("It says %.100q, which is too old.", version), remedy}
	}
	return Finding{Check: check, Status: OK, Detail: version + "."}
}

func checkSandbox(values *config.Values) Finding {
	const check = "sandbox"
	support := sandbox.Support()
	switch {
	case values != nil && config.SandboxMode.In(values) == "off":
		return Finding{Check: check, Status: OK, Detail: "sandbox.mode turns it off."}
	case support.Name == "":
		return Finding{check, Warn, support.Note, "On Linux, install bubblewrap and allow user namespaces. Until then, commands run with all your rights, so prefer the ask mode."}
	}
	return Finding{Check: check, Status: OK, Detail: strings.TrimSpace(support.Name + " works. " + support.Note)}
}

func checkShell(ctx context.Context) Finding {
	const check, remedy = "shell", "Install bash (Git for Windows has one), and put it on the PATH."
	runner := shell.NewRunner()
	defer runner.Close()
	report, err := runner.Run(ctx, shell.Command{Line: "echo ready", Dir: os.TempDir()}, patience, func(string) {})
	switch {
	case err != nil:
		return failed(check, err, remedy)
	case report.ExitCode != 0 || !strings.Contains(report.Plain, "ready"):
		return Finding{check, Fail, fmt.Sprintf("%s ended with code %d: %.200s", runner.Name(), report.ExitCode, report.Plain), remedy}
	case runner.Name() != "bash":
		return Finding{check, Warn, "Commands run in " + runner.Name() + ", and models write them for bash.", remedy}
	}
	return Finding{Check: check, Status: OK, Detail: "Commands run in bash."}
}

func checkOptional(findDesktop func() (string, error)) []Finding {
	found := func(check, path string, err error, loss, remedy string) Finding {
		if err != nil {
			return Finding{check, Warn, "Not found, so " + loss + ".", remedy}
		}
		return Finding{Check: check, Status: OK, Detail: path}
	}
	gh, ghErr := exec.LookPath("gh")
	desktop, desktopErr := findDesktop()
	return []Finding{
		found("gh", gh, ghErr, "the agent can't work with pull requests", "Install the GitHub CLI, then run `gh auth login`."),
		found("transom-desktop", desktop, desktopErr, "there is no window", "`make install` installs it. `transom serve` offers the same page to a browser."),
	}
}
