package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/session"
	"transom/backend/skill"
	"transom/backend/tool"
	"transom/backend/tool/skilltool"
)

// skills are the project's and the user's skills and Markdown commands.
type skills struct {
	engine  *Engine
	library func() *skill.Library

	// agents are found beside the skills.
	agents agentFiles

	tool func() []tool.Tool
	// running has a *skillRun for each session that is running.
	running sync.Map

	mu sync.Mutex
	// last is what the latest scan found, and reported has the faults that the user was told of.
	last     *skill.Catalog
	reported map[located.Fault]bool
}

func newSkills(e *Engine) *skills {
	s := &skills{engine: e, reported: map[located.Fault]bool{}}
	s.library = sync.OnceValue(func() *skill.Library {
		return skill.NewLibrary(skill.Places{Home: e.home, UserHome: e.options.UserHome, Root: e.options.Workspace.Root()})
	})
	s.tool = sync.OnceValue(func() []tool.Tool { return []tool.Tool{skilltool.New(s)} })
	return s
}

// scan returns what is on disk now, but for the files that a session's rules keep from the model. It reports what is new.
func (s *skills) scan(id string) skill.Catalog {
	catalog := s.library().Scan()
	s.mu.Lock()
	changed := s.last != nil && !slices.EqualFunc(s.last.All, catalog.All, (*skill.Skill).Same)
	var news []string
	for _, fault := range catalog.Faults {
		if !s.reported[*fault] {
			s.reported[*fault], news = true, append(news, fault.Error())
		}
	}
	s.last = &catalog
	s.mu.Unlock()
	for _, text := range news {
		s.engine.options.Notice(text)
	}
	if changed {
		s.engine.options.ExtensionsChanged()
	}
	return catalog.Without(s.engine.withheld(id))
}

// trust returns a test of whether the folder is trusted, which looks only once, and only if it is used.
func (s *skills) trust() func() bool {
	return sync.OnceValue(func() bool {
		trust, err := s.engine.options.Config.Trust(s.engine.options.Workspace.Root())
		return err == nil && trust.Trusted
	})
}

// tools returns the skill tool, or nothing where the agent has no skills.
func (s *skills) tools() []tool.Tool {
	s.mu.Lock()
	last := s.last
	s.mu.Unlock()
	if last == nil {
		last = new(s.scan(""))
	}
	if len(last.ForAgent()) == 0 {
		return nil
	}
	return s.tool()
}

// indexModule is the name of the prompt module that lists the skills.
const indexModule = "skill-index"

// indexBytes is about 2% of the window.
func indexBytes(state session.State) int {
	if state.Limits == nil {
		return 2000
	}
	return min(max(state.Limits.Window/12, 600), 16_000)
}

// withIndex adds the list of skills, unless the user has put a module in its place.
func (s *skills) withIndex(modules []event.Module, id string, state session.State) []event.Module {
	offered := s.scan(id).ForAgent()
	if len(offered) == 0 || slices.ContainsFunc(modules, isIndex) {
		return modules
	}
	text := "# Skills\nWhen a task fits one of these, load it with the skill tool before you begin.\n" + skill.Index(offered, indexBytes(state))
	return append(modules, event.Module{Name: indexModule, Source: "built in", Text: text})
}

func isIndex(module event.Module) bool { return module.Name == indexModule }

// section is for the tail: the skills that the frozen prefix lacks, and the active ones that a compaction may have taken.
func (s *skills) section(id string, state session.State) event.Section {
	var lines []string
	added, sent := s.scan(id).ForAgent(), ""
	if i := slices.IndexFunc(state.Epoch.Modules, isIndex); i >= 0 {
		added = skill.Unlisted(added, state.Epoch.Modules[i].Text)
	}
	if !slices.ContainsFunc(state.Epoch.Tools, func(spec event.ToolSpec) bool { return spec.Name == skilltool.Name }) {
		sent = ` through call_tool, as in {"name": "NAME"}`
	}
	if len(added) > 0 {
		lines = append(lines, "When a task fits one of these new skills, first load it with the skill tool"+sent+":", skill.Index(added, indexBytes(state)/2))
	}
	for _, active := range state.ActiveSkills {
		if active.Compacted && active.Kind == event.SkillFolder {
			lines = append(lines, fmt.Sprintf("The skill %s still applies. Unless its instructions are above in full, read them again in %s.", active.Name, active.Path))
		}
	}
	return event.Section{Name: "skills", Text: strings.Join(lines, "\n")}
}
