package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/compact"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/mention"
	"transom/backend/pdf"
	"transom/backend/permission"
	"transom/backend/picture"
	"transom/backend/prompt"
	"transom/backend/workspace"
)

const maxMentions = 50

// Mentions returns the files, folders, excerpts and resources that a text names. Images are left to picture.Mentions.
func (e *Engine) Mentions(text string) []mention.Ref {
	images := picture.Mentions(text)
	refs := slices.DeleteFunc(mention.Parse(text, e.exists), func(ref mention.Ref) bool {
		return ref.Path != "" && slices.ContainsFunc(images, func(image picture.Mention) bool { return image.Path == ref.Path })
	})
	for i, ref := range refs {
		if ref.Server != "" {
			server := e.serverCalled(ref.Server)
			refs[i].Server, refs[i].Missing = cmp.Or(server, ref.Server), server == ""
		}
	}
	return refs
}

func (e *Engine) exists(name string) bool {
	path, err := e.options.Workspace.Resolve(name)
	if err == nil {
		_, err = os.Stat(path.Abs)
	}
	return err == nil
}

// compose makes a message of a text and all that it names. The notices are for the user.
func (e *Engine) compose(id, text string) (message event.UserMessage, notices []event.Payload, err error) {
	message.Text = text
	if message.Images, notices, err = e.imagesIn(id, text); err != nil {
		return message, nil, err
	}
	ctx, done := e.chores.waitFor(id, sendingPatience)
	defer done()
	attachments, more, err := e.mentionsIn(ctx, id, text)
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return message, nil, errors.New("The message was stopped while it waited for a server.")
	}
	for _, each := range attachments {
		message.Mentions = append(message.Mentions, each.Mention)
		for _, fitted := range each.pictures {
			if len(message.Images) == maxImages {
				return message, nil, fmt.Errorf("A message can have %d images. Send the others in the next one.", maxImages)
			}
			image := each.image(fitted)
			if image.Blob, err = e.storeImage(fitted); err != nil {
				return message, nil, err
			}
			message.Images = append(message.Images, image)
		}
	}
	return message, append(notices, more...), err
}

func (e *Engine) mentionsIn(ctx context.Context, id, text string) (mentions []attachment, notices []event.Payload, err error) {
	refs := e.Mentions(text)
	if len(refs) == 0 {
		return nil, nil, nil
	}
	reader, err := e.newMentionReader(id)
	if err != nil {
		return nil, nil, err
	}
	notice := func(text string) {
		notices = append(notices, event.ModelNoticed{Kind: event.NoticeMention, Text: text})
	}
	tokens := 0
	for _, ref := range refs {
		if ref.Missing {
			if len(notices) < maxMissingNotices && ref.Server != "" {
				notice(fmt.Sprintf("There is no MCP server named %s, so nothing was attached for it.", ref.Server))
			} else if len(notices) < maxMissingNotices {
				notice(fmt.Sprintf("There is no file %s, so nothing was attached for it.", ref.Path))
			}
			continue
		}
		read, err := reader.attach(ctx, ref)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s can't be attached: %w. Mend that, or take it out of the message.", ref.Written, err)
		case len(mentions) == maxMentions:
			return nil, nil, fmt.Errorf("A message can have %d mentions. Mention their folder, or send the others in the next one.", maxMentions)
		case read.Guarded && e.options.Unattended:
			// The text may be anybody's, such as an issue that was piped in.
			notice(fmt.Sprintf("%s was not attached, because reading it needs your consent and nobody can be asked.", read.Label))
			continue
		case read.Guarded:
			notice(fmt.Sprintf("%s may hold secrets or is outside the project. It is sent because you mentioned it.", read.Label))
		}
		mentions, tokens = append(mentions, read), tokens+prompt.MentionTokens(read.Mention)
	}
	if most := reader.budget.Limit / 2; tokens > most {
		return nil, nil, fmt.Errorf("The mentions come to about %d tokens, and this model's window allows %d. Take some out, or name lines, as in @file:10-20.", tokens, most)
	}
	return mentions, notices, nil
}

const maxMissingNotices = 5

// mentionReader reads mentions under one session's rules and window.
type mentionReader struct {
	*Engine
	session string
	values  *config.Values
	budget  compact.Budget
}

func (e *Engine) newMentionReader(id string) (mentionReader, error) {
	values, err := e.settings(id)
	if err != nil {
		return mentionReader{}, err
	}
	return mentionReader{e, id, values, compact.NewBudget(e.newLimits(values).observed(), 0)}, nil
}

// limit is that of a tool's result. It does not depend on the other mentions, so that a price holds.
func (r mentionReader) limit() int { return r.budget.ResultBytes(1) }

func (r mentionReader) attach(ctx context.Context, ref mention.Ref) (attachment, error) {
	if ref.Server != "" {
		return r.resource(ctx, ref)
	}
	read, err := r.read(ref)
	return attachment{Mention: read}, err
}

func (r mentionReader) read(ref mention.Ref) (read event.Mention, err error) {
	if ref.ID != "" {
		if read, err = r.keptExcerpt(r.session, ref); err != nil {
			return read, err
		}
		return r.judged(read)
	}
	folder := r.options.Workspace
	path, guarded, err := r.admit(ref.Path)
	switch {
	case err != nil:
	case guarded && !r.options.Unattended && filepath.IsLocal(r.gate.Link(ref.Path, path)):
		// The project chose where its link leads, and the user did not.
		err = fmt.Errorf("it is a link to %s, which may hold secrets or is outside the project, and is sent only under that name", path.Name)
	case path.CheckFolder() == nil:
		decide := r.gate.Below(r.policy(r.values), "dir_list", path)
		read, err = mention.Folder(folder, path, ref, r.limit(), func(below workspace.Path) bool { return decide(below) != permission.Deny })
	case pdf.IsFile(path):
		read, err = mention.PDF(r.chores.ctx, r.options.Store.CacheDir(), path, ref, r.limit())
	default:
		if read, err = mention.File(r.chores.ctx, path, ref, r.limit()); folder.IsUnsaved(path) {
			read.Content += "\n[This is the file on disk. The user has unsaved changes to it in the editor.]"
		}
	}
	read.Guarded = guarded
	return read, err
}

// excerpt takes a list of problems for no consent to any one file in it.
func (r mentionReader) excerpt(excerpt mention.Excerpt) event.Mention {
	return excerpt.Admitting(func(name string) bool {
		_, guarded, err := r.admit(name)
		return err == nil && !guarded
	}).Mention(r.limit())
}

// judged holds a selection to the rules for its file.
func (r mentionReader) judged(excerpt event.Mention) (_ event.Mention, err error) {
	if excerpt.Path != "" {
		_, excerpt.Guarded, err = r.admit(excerpt.Path)
	}
	return excerpt, err
}

// admit takes the user's naming a file for consent. Only a deny rule stands against that. Guarded says that the agent would have had to ask.
func (r mentionReader) admit(name string) (path workspace.Path, guarded bool, err error) {
	if path, err = r.options.Workspace.Resolve(name); err != nil {
		return path, false, err
	}
	reading := event.Intent{Effect: event.EffectRead, Tool: "file_read", Path: path.Name, Outside: path.Outside, Link: r.gate.Link(name, path)}
	switch verdict := r.gate.Judge(r.policy(r.values), reading); {
	case verdict.Decision != permission.Deny:
		return path, verdict.Decision == permission.Confirm, nil
	case verdict.Rule == "":
		return path, false, errors.New(cmp.Or(verdict.Reason, "it may not be read"))
	default:
		return path, false, fmt.Errorf("the rule %s forbids reading it", verdict.Rule)
	}
}
