package transfer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/picture"
)

// disarm returns an event in a form that is only a record of the past, or nil if it has none.
func (u *unpacker) disarm(payload event.Payload) (event.Payload, error) {
	if payload = disarmSkill(payload); u.drops(payload) {
		return nil, nil
	}
	payload = u.disarmWork(payload)
	switch data := payload.(type) {
	case event.SessionStarted:
		return event.SessionStarted{Dir: u.Dir}, nil
	case event.EpochStarted:
		data.Imported = true
		return data, nil
	case event.LimitsObserved:
		data.Guessed = data.Source == event.WindowLearned // which makes it lapse with its run
		return data, nil
	case event.ToolStarted:
		markOutside(&data.Intent)
		return data, nil
	case event.ToolResult:
		for _, match := range savedResult().FindAllStringSubmatch(data.Content, -1) {
			if saved, found := u.results[match[2]]; found {
				data.Content = strings.ReplaceAll(data.Content, " in "+match[1], " in "+saved)
			}
		}
		return u.checkImages(data)
	case event.ChangesReviewed:
		if !u.blobs[data.HunkList] {
			data.HunkList = ""
		}
		return u.disarmChanges(data)
	case event.FilesChanged, event.Rewound:
		return u.disarmChanges(data)
	}
	// A mention counts as a read, and the files that were read are watched.
	for mentions, i := event.MentionsOf(payload), 0; i < len(mentions); i++ {
		if u.barred(mentions[i].Path) != "" {
			mentions[i].Version = ""
		}
	}
	return u.checkImages(payload)
}

// markOutside matters because the instruction files of the folders that calls have touched are read.
func markOutside(intent *event.Intent) {
	intent.Outside = intent.Outside || intent.Path != "" && !filepath.IsLocal(intent.Path)
	for i := range intent.Parts {
		markOutside(&intent.Parts[i])
	}
}

func (u *unpacker) drops(payload event.Payload) bool {
	switch data := payload.(type) {
	case event.SessionStarted:
		return len(u.events) > 1 // a fork and its past become one session
	case event.AgentAssigned:
		return u.role == nil // a sub-agent that was exported by itself becomes a session of the user's
	case event.ContextEdited:
		return data.Edit == event.EditModule
	case event.EditStarted:
		return u.barred(data.Path) != ""
	case event.FileSeen:
		return u.barred(data.Path) != ""
	case event.DirectoryToggled:
		return data.Path != "." && u.barred(data.Path) != ""
	}
	return false
}

// barred says why an imported session must not read or write a path, or returns "" if it may.
func (u *unpacker) barred(name string) string {
	if why := offLimits(name); why != "" {
		return why
	}
	// The project may hold Transom's home, two folders above its results.
	home, err := filepath.Rel(u.Dir, filepath.Dir(filepath.Dir(u.SpillDir)))
	isOwnData := err == nil && strings.HasPrefix(strings.ToLower(name)+"/", strings.ToLower(filepath.ToSlash(home))+"/")
	// A link in the place of a folder could bring settings with it.
	if name == "." || isOwnData || permission.Sensitive(path.Join(name, "settings.json")) {
		return "guarded"
	}
	return ""
}

// disarmChanges takes the paths that a rewind must not write out of a checkpoint.
func (u *unpacker) disarmChanges(payload event.Payload) (event.Payload, error) {
	set := changeSetOf(payload)
	if set.Manifest != "" && !u.blobs[set.Manifest] {
		return nil, errors.New("its checkpoint does not come before it")
	}
	changes, err := checkpoint.Load(u.intake, set)
	if err != nil {
		return nil, err
	}
	var kept []checkpoint.Change
	var uncovered []event.Uncovered
	for _, change := range changes {
		if !isPossible(change.Before) || !isPossible(change.After) {
			return nil, fmt.Errorf("its checkpoint has no possible state for %q", change.Path)
		}
		if why := u.barred(change.Path); why != "" {
			uncovered = append(uncovered, event.Uncovered{Path: change.Path, Reason: why + ", and imported"})
		} else {
			kept = append(kept, change)
		}
	}
	if changed, ok := payload.(event.FilesChanged); ok {
		changed.Uncovered = slices.Concat(changed.Uncovered, uncovered)
		payload = changed
	}
	set, err = checkpoint.Save(u.intake, kept)
	return withChangeSet(payload, set), err
}

func isPossible(state checkpoint.State) bool {
	const hashLength = 64
	switch state.Kind {
	case checkpoint.Absent, checkpoint.Folder:
		return state.Blob == "" && state.Mode&^fs.ModePerm == 0
	case checkpoint.File, checkpoint.Link:
		return len(state.Blob) == hashLength && state.Mode&^fs.ModePerm == 0
	}
	return false
}

// checkImages keeps the images that came with the export and that a provider would take.
func (u *unpacker) checkImages(payload event.Payload) (event.Payload, error) {
	var kept []event.Image
	for _, image := range imagesOf(payload) {
		if !u.blobs[image.Blob] {
			continue
		}
		content, err := u.intake.Blob(image.Blob)
		if err != nil {
			return nil, err
		}
		fitted, err := picture.ForModel(content)
		if err != nil {
			u.note(fmt.Sprintf("Left out: %s (%v).", image.Name, err))
			continue
		}
		if image, err = storeImage(u.intake, image.Name, fitted); err != nil {
			return nil, err
		}
		kept = append(kept, image)
	}
	if message, ok := payload.(event.UserMessage); ok && len(kept) == 0 && strings.TrimSpace(message.Text) == "" {
		message.Text = emptyMessage
		payload = message
	}
	return withImages(payload, kept), nil
}

func storeImage(blobs checkpoint.Blobs, name string, fitted picture.Picture) (event.Image, error) {
	hash, err := blobs.PutBlob(fitted.Data)
	return event.Image{Blob: hash, MediaType: fitted.MediaType, Name: name, Width: fitted.Width, Height: fitted.Height}, err
}
