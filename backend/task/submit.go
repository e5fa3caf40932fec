package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"transom/backend/git"
	"transom/backend/knowledge"
)

// maxLessons keeps what a step adds to every later task's reading small.
const maxLessons = 10

// Check returns what a worker hands in as it will be kept, and tells it of the changed files that it left out.
func (b Bench) Check(ctx context.Context, base string, handed knowledge.FilesToCommit) (_ knowledge.FilesToCommit, remark string, err error) {
	handed.Message = withoutTrailers(handed.Message)
	if len(handed.Learned) > maxLessons {
		return handed, "", fmt.Errorf("learned has over %d items. Keep those that matter most", maxLessons)
	}
	if len(handed.Message) > maxTextBytes {
		return handed, "", errors.New("the message is too long. Give a subject, and a few lines on why")
	}
	w, err := b.Git(ctx)
	if err := cmp.Or(git.CheckMessage(handed.Message), err); err != nil {
		return handed, "", err
	}
	chosen, err := b.choose(ctx, w, base, handed.Paths)
	if err != nil {
		return handed, "", err
	}
	if handed.Paths = chosen.paths; len(chosen.unlisted) > 0 {
		remark = "These files have changed too, and will NOT be committed or reviewed: " + naming(chosen.unlisted) + ". If the step needs any of them, call step_submit again with the whole list."
	}
	return handed, remark, knowledge.Validate(&handed)
}
