package scaffold

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

func detectRunners(f *folder) {
	makefile := f.readCode(hashComments, "GNUmakefile", "Makefile")
	f.offerTasks("make", func(name string) bool {
		// A rule, and not an assignment such as "test := 1" or "test: X = 1".
		return regexp.MustCompile(`(?m)^([^\s:=][^:=\n]*[ \t])?` + regexp.QuoteMeta(name) + `([ \t][^:=\n]*)?::?([ \t]*$|[^:=\n][^=\n;]*(;|$)|;)`).MatchString(makefile)
	})
	justfile := f.readCode(hashComments, "justfile", ".justfile")
	f.offerTasks("just", func(name string) bool {
		return regexp.MustCompile(`(?m)^@?` + regexp.QuoteMeta(name) + `([ \t][^:\n]*)?:($|[^=])`).MatchString(justfile)
	})
}

func detectNode(f, top *folder) {
	if !f.has("package.json") {
		return
	}
	var manifest struct {
		PackageManager                         string
		Scripts, Dependencies, DevDependencies map[string]string
	}
	f.readJSON("package.json", &manifest)
	dependencies := keys(manifest.Dependencies) + keys(manifest.DevDependencies)
	if f.has("tsconfig*.json") || names(dependencies, "typescript") {
		f.uses("TypeScript")
	} else {
		f.uses("JavaScript")
	}
	f.usesNamed(dependencies, "React", "Next.js=next", "Vue", "Nuxt", "Svelte", "SvelteKit=@sveltejs/kit", "Angular=@angular/core",
		"Astro", "Express", "Fastify", "NestJS=@nestjs/core", "Electron", "Vite", "Tailwind=tailwindcss",
		"Vitest", "Jest", "Playwright=@playwright/test")
	manager := nodeManager(manifest.PackageManager, f, top)
	f.uses(manager)
	f.offerTasks(manager+" run", func(name string) bool {
		script := manifest.Scripts[name]
		return script != "" && !strings.Contains(script, "no test specified") // what npm init writes
	})
}

// nodeManager also looks at the project's root, where a workspace keeps its lock file.
func nodeManager(declared string, f, top *folder) string {
	locks := [][2]string{{"pnpm", "pnpm-*.yaml"}, {"yarn", "yarn.lock"}, {"bun", "bun.lock*"}, {"npm", "package-lock.json"}}
	for _, lock := range locks {
		if strings.HasPrefix(declared, lock[0]+"@") {
			return lock[0]
		}
	}
	for _, place := range []*folder{f, top} {
		for _, lock := range locks {
			if place.has(lock[1]) {
				return lock[0]
			}
		}
	}
	return "npm"
}

func keys(object map[string]string) string {
	return strings.Join(slices.Collect(maps.Keys(object)), "\n") + "\n"
}

func detectDeno(f *folder) {
	if name := f.find("deno.json", "deno.jsonc"); name != "" {
		var manifest struct{ Tasks map[string]any }
		f.readJSON(name, &manifest)
		f.uses("Deno")
		f.offerTasks("deno task", func(name string) bool { return manifest.Tasks[name] != nil })
	}
}

func detectPython(f *folder) {
	var text string
	for _, name := range []string{"pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "requirements.txt", "requirements?dev.txt"} {
		if f.has(name) {
			f.uses("Python")
			text += f.readCode(hashComments, name) + "\n"
		}
	}
	if text == "" {
		return
	}
	text = withoutDescription(text)
	f.usesNamed(text, "Django", "Flask", "FastAPI", "PyTorch=torch")
	run := ""
	if manager := pythonManager(f, text); manager != "" {
		f.uses(manager)
		run = manager + " run "
	}
	pytest := names(text, "pytest") || f.has("pytest.ini", "conftest.py")
	f.offerIf(pytest, "Test", run+"pytest")
	f.offerIf(!pytest && f.has("manage.py"), "Test", run+"python manage.py test")
	f.offerIf(names(text, "ruff") || f.has("ruff.toml", ".ruff.toml"), "Lint", run+"ruff check .")
	f.offerIf(names(text, "flake8") || f.has(".flake8"), "Lint", run+"flake8")
	f.offerIf(names(text, "mypy") || f.has("mypy.ini"), "Type check", run+"mypy .")
}

// withoutDescription drops a TOML manifest's prose, which may name what the project does not use.
func withoutDescription(text string) string {
	return regexp.MustCompile(`(?m)^\s*(description|keywords)\s*=.*`).ReplaceAllString(text, "")
}

func pythonManager(f *folder, manifests string) string {
	switch {
	case f.has("uv.lock") || names(manifests, "tool.uv"):
		return "uv"
	case f.has("poetry.lock") || names(manifests, "tool.poetry"):
		return "poetry"
	case f.has("pdm.lock"):
		return "pdm"
	case f.has("Pipfile"):
		return "pipenv"
	}
	return ""
}

func detectRuby(f *folder) {
	if !f.has("Gemfile") {
		return
	}
	text := f.readCode(hashComments, "Gemfile")
	f.uses("Ruby")
	f.usesNamed(text, "Rails", "Sinatra")
	f.uses("Bundler")
	rspec := names(text, "rspec") || names(text, "rspec-rails") || f.has(".rspec")
	f.offerIf(rspec, "Test", "bundle exec rspec")
	f.offerIf(!rspec && names(text, "rails") && f.has("test"), "Test", "bundle exec rails test")
	f.offerIf(names(text, "rubocop") || f.has(".rubocop.yml"), "Lint", "bundle exec rubocop")
}

func detectPHP(f *folder) {
	if !f.has("composer.json") {
		return
	}
	var manifest struct {
		Scripts    map[string]any
		Require    map[string]string
		RequireDev map[string]string `json:"require-dev"`
	}
	f.readJSON("composer.json", &manifest)
	dependencies := keys(manifest.Require) + keys(manifest.RequireDev)
	f.uses("PHP")
	f.usesNamed(dependencies, "Laravel=laravel/framework", "Symfony=symfony/framework-bundle")
	f.uses("Composer")
	f.offerTasks("composer run", func(name string) bool { return manifest.Scripts[name] != nil })
	f.offerIf(manifest.Scripts["test"] == nil && names(dependencies, "phpunit/phpunit"), "Test", "vendor/bin/phpunit")
}
