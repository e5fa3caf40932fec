package checkpoint

import (
	"errors"
	"os"
	"path/filepath"

	"transom/backend/workspace"
)

const projectsFolder = "checkpoints"

func allJournals(home string) (all []*journal, err error) {
	projects, err := os.ReadDir(filepath.Join(home, projectsFolder))
	if workspace.IsMissing(err) {
		return nil, nil
	}
	for _, project := range projects {
		found, failure := journals(filepath.Join(home, projectsFolder, project.Name(), journalFolder)).list()
		all, err = append(all, found...), errors.Join(err, failure)
	}
	return all, err
}

// Pending returns the JSON of the changes, in any project, that no event holds yet.
func Pending(home string) (records []byte, err error) {
	all, err := allJournals(home)
	for _, j := range all {
		data, failure := os.ReadFile(j.file())
		if workspace.IsMissing(failure) {
			j.role = endedRole // it was sealed meanwhile, or else is in an event by now
			data, failure = os.ReadFile(j.file())
		}
		if records = append(records, data...); !workspace.IsMissing(failure) {
			err = errors.Join(err, failure)
		}
	}
	return records, err
}

// DropPending deletes the changes that wait for a session which is gone.
func DropPending(home, session string) error {
	all, err := allJournals(home)
	for _, j := range all {
		if j.session == shortHash(session) {
			j.discard()
		}
	}
	return err
}
