package engine

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"transom/backend/config"
	"transom/backend/hook"
	"transom/backend/located"
	"transom/backend/permission"
	"transom/backend/session"
)

const maxHookFileBytes = 1 << 20

// hooks reads the files that declare hooks. Each is looked at for every occasion, and parsed again if its text has changed.
type hooks struct {
	engine *Engine
	// told has the notices given, begun the sessions that have had their SessionStart here, and spent the hooks that run once.
	told, begun, spent sync.Map

	mu    sync.Mutex
	files []hookFile
}

type hookFile struct {
	path, shown     string
	project, claude bool
	text            string
	hook.Set
}

// newHooks lists the files by rising precedence.
func newHooks(e *Engine) *hooks {
	h, root := &hooks{engine: e}, e.options.Workspace.Root()
	if e.options.UserHome != "" {
		h.files = append(h.files, hookFile{path: filepath.Join(e.options.UserHome, ".claude", "settings.json"), shown: "~/.claude/settings.json", claude: true})
	}
	own := filepath.Join(e.home, "settings.json")
	h.files = append(h.files, hookFile{path: own, shown: own})
	for _, name := range []string{".claude/settings.json", config.ProjectFileName, ".claude/settings.local.json"} {
		// The project may be the home folder.
		if path := filepath.Join(root, name); !slices.ContainsFunc(h.files, func(file hookFile) bool { return file.path == path }) {
			h.files = append(h.files, hookFile{path: path, shown: name, project: true, claude: strings.HasPrefix(name, ".claude")})
		}
	}
	return h
}

// read returns the files that have hooks or rules.
func (h *hooks) read() (found []hookFile) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i := range h.files {
		file := &h.files[i]
		text, _, fault := located.ReadText(file.path, file.shown, maxHookFileBytes)
		if fault != nil || text == "" || text != file.text {
			var root located.Value
			if fault == nil {
				root, fault = located.ParseJSON(file.shown, text)
			}
			file.text, file.Set = text, hook.ParseSettings(root, func(name string) bool {
				_, err := config.Lookup("hooks." + name)
				return err == nil && file.shown == config.ProjectFileName
			})
			if rules := root.Get("permissions"); file.claude {
				file.Deny, file.Ask = file.Restrictions(rules.Get("deny")), file.Restrictions(rules.Get("ask"))
			}
			if fault != nil {
				file.Faults = append(file.Faults, *fault)
			}
		}
		if len(file.Hooks)+len(file.Faults)+len(file.Deny)+len(file.Ask) > 0 || file.DisableAll.Kind != located.Absent {
			found = append(found, *file)
		}
	}
	return found
}

// policy is what the settings say, with the deny and ask rules of Claude Code's files.
func (e *Engine) policy(values *config.Values) permission.Policy {
	return restricted(values, e.hooks.read())
}

// restricted asks for no trust, since these rules allow nothing.
func restricted(values *config.Values, files []hookFile) permission.Policy {
	policy := values.Policy()
	if config.ClaudeHooks.In(values) {
		for _, file := range files {
			policy.Deny, policy.Ask = append(policy.Deny, file.Deny...), append(policy.Ask, file.Ask...)
		}
	}
	return policy
}

// declared is the hooks of some files as the settings see them.
type declared struct {
	files  []hookFile
	values *config.Values
	// trusted may take a moment, so it is asked only where a project's file matters.
	trusted func() bool
}

func (h *hooks) declared(id string, files []hookFile) (declared, error) {
	values, err := h.engine.options.Config.Resolve(h.engine.scope(id))
	if err != nil {
		return declared{}, err
	}
	if !config.ClaudeHooks.In(values) {
		files = slices.DeleteFunc(files, func(file hookFile) bool { return file.claude })
	}
	return declared{files: files, values: values, trusted: values.Policy().Trusted}, nil
}

// offBy names what switches all hooks off. A folder that is not trusted has no say.
func (d declared) offBy() string {
	if !config.Hooks.In(d.values) {
		return config.Hooks.Key
	}
	for _, file := range slices.Backward(d.files) {
		if file.DisableAll.Kind != located.Absent && (!file.project || d.trusted()) {
			if file.DisableAll.IsTrue() {
				return file.shown
			}
			break
		}
	}
	return ""
}

// inSession returns the files with the hooks of the active skills after them.
func (h *hooks) inSession(state session.State) []hookFile {
	files := h.read()
	for _, value := range append(h.engine.inheritedHooks(state.Role), h.engine.skills.hooks(state)...) {
		skill := hookFile{shown: value.File}
		skill.Add(value)
		files = append(files, skill)
	}
	return files
}

// screens returns the test of whether a session's messages wait for hooks. Whether those really run is settled in the run.
func (h *hooks) screens(id string) func(session.State) bool {
	return func(state session.State) bool {
		_, begun := h.begun.Load(id)
		return slices.ContainsFunc(h.inSession(state), func(file hookFile) bool {
			return slices.ContainsFunc(file.Hooks, func(each hook.Hook) bool {
				return each.Event == hook.UserPromptSubmit || each.Event == hook.SessionStart && !begun
			})
		})
	}
}

func (h *hooks) tellOnce(text string) {
	if _, told := h.engine.project().hooks.told.LoadOrStore(text, true); !told {
		h.engine.options.Notice(text)
		h.engine.options.ExtensionsChanged()
	}
}
