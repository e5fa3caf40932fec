// Package scaffold sets a project up for Transom from what its manifests say. It runs nothing.
package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	instructionsName = "TRANSOM.md"
	localName        = "TRANSOM.local.md"
	ignoreName       = ".gitignore"
)

// Init writes a TRANSOM.md unless there is one, and has git ignore TRANSOM.local.md.
// The report says what was done. A .gitignore that can't be changed is only reported.
func Init(root string) (report string, err error) {
	project, err := workspace.Open(root)
	if err != nil {
		return "", err
	}
	lines, err := writeInstructions(project)
	if err != nil {
		return "", fmt.Errorf("%s was not written: %w", instructionsName, err)
	}
	outcome, err := ignoreLocalFile(project)
	if err != nil {
		outcome = fmt.Sprintf("Could not change %s: %v. Add the line %s to it yourself.", ignoreName, err, localName)
	}
	return strings.Join(append(lines, outcome), "\n"), nil
}

func writeInstructions(project *workspace.Workspace) (report []string, err error) {
	top, err := openFolder(project, ".")
	if err != nil {
		return nil, err
	}
	if existing := top.find(instructionsName); existing != "" {
		return []string{existing + " already exists and was left as it is."}, nil
	}
	found := survey(top)
	file, err := project.Resolve(instructionsName)
	if err != nil {
		return nil, err
	}
	if err := project.Replace(file, "", []byte(found.markdown())); err != nil {
		return nil, err
	}
	return found.report(), nil
}

func ignoreLocalFile(project *workspace.Workspace) (outcome string, err error) {
	path, err := project.Resolve(ignoreName)
	if err != nil {
		return "", err
	}
	if !strings.EqualFold(path.Name, ignoreName) {
		return "", errors.New("it is a link, which git does not follow")
	}
	file, err := path.ReadText()
	version := workspace.Version(file.Bytes())
	if errors.Is(err, fs.ErrNotExist) {
		file, version = textfile.New(""), ""
	} else if err != nil {
		return "", err
	}
	outcome = fmt.Sprintf("%s already lists %s.", ignoreName, localName)
	if !listsLocalFile(file.Text) {
		text := file.Text
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		if file, err = file.WithText(text + localName + "\n"); err != nil {
			return "", err
		}
		if err := project.Replace(path, version, file.Bytes()); err != nil {
			return "", err
		}
		outcome = fmt.Sprintf("Added %s to %s; that file is for instructions that you don't share.", localName, ignoreName)
	}
	if strings.Contains(string(file.Bytes()), "\x00") || file.LineEnding == textfile.CR {
		outcome += fmt.Sprintf(" Git can't read %s in its present form; save it as UTF-8 with LF or CRLF line ends.", ignoreName)
	}
	return outcome, nil
}

// listsLocalFile counts "!TRANSOM.local.md" too, since the user then chose to commit the file.
func listsLocalFile(text string) bool {
	for line := range strings.Lines(text) {
		if strings.TrimLeft(strings.TrimRight(line, " \n"), "!*/") == localName {
			return true
		}
	}
	return false
}
