package sandbox

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"transom/backend/workspace"
)

// cache is where a tool keeps what it can fetch or build again.
type cache struct {
	// tools are programs on the PATH or in the project. The cache is created for them, or always if there are none.
	tools  string
	folder string
	// parts are the only writable folders in it, where the rest holds programs or settings.
	parts string
}

func knownCaches(home string) []cache {
	env := os.Getenv
	in := func(path string) string { return filepath.Join(home, path) }
	goEnv := goSettings()
	goPath, _, _ := strings.Cut(goEnv("GOPATH"), string(filepath.ListSeparator))
	known := []cache{
		{"", cmp.Or(env("XDG_CACHE_HOME"), in(".cache")), ""},
		{"go", cmp.Or(goPath, in("go")), "pkg"},
		{"go", goEnv("GOCACHE"), ""},
		{"go", goEnv("GOMODCACHE"), ""},
		{"npm", cmp.Or(env("npm_config_cache"), env("NPM_CONFIG_CACHE"), in(".npm")), ""},
		{"pnpm", cmp.Or(env("PNPM_HOME"), filepath.Join(cmp.Or(env("XDG_DATA_HOME"), in(".local/share")), "pnpm")), "store"},
		{"pnpm", cmp.Or(env("pnpm_config_store_dir"), env("npm_config_store_dir")), ""},
		{"yarn", cmp.Or(env("YARN_GLOBAL_FOLDER"), in(".yarn/berry")), ""},
		{"yarn", env("YARN_CACHE_FOLDER"), ""},
		{"corepack", env("COREPACK_HOME"), ""},
		{"bun", cmp.Or(env("BUN_INSTALL_CACHE_DIR"), in(".bun/install/cache")), ""},
		{"pip pip3 python3", env("PIP_CACHE_DIR"), ""},
		{"uv", env("UV_CACHE_DIR"), ""},
		{"poetry", env("POETRY_CACHE_DIR"), ""},
		{"cargo", cmp.Or(env("CARGO_HOME"), in(".cargo")), "registry git"},
		{"cargo", env("CARGO_TARGET_DIR"), ""},
		{"gradle gradlew", cmp.Or(env("GRADLE_USER_HOME"), in(".gradle")), ".tmp caches daemon jdks native notifications workers wrapper"},
		{"mvn mvnw", cmp.Or(env("MAVEN_USER_HOME"), in(".m2")), "repository wrapper"},
		{"dotnet", cmp.Or(env("NUGET_PACKAGES"), in(".nuget/packages")), ""},
		{"ccache", env("CCACHE_DIR"), ""},
	}
	if runtime.GOOS == "darwin" {
		known = append(known, cache{"", in("Library/Caches"), ""}, cache{"pnpm", in("Library/pnpm"), "store"})
	}
	return known
}

// caches returns the tools' caches, and creates those that a tool would need.
func caches(project string) (folders []string) {
	home, _ := os.UserHomeDir()
	for _, c := range knownCaches(home) {
		for part := range strings.SplitSeq(c.parts, " ") {
			folder := filepath.Join(c.folder, part)
			if !narrow(folder) || workspace.Within(project, folder) {
				continue
			}
			if exists(folder) || c.wanted(project) && os.MkdirAll(folder, 0o700) == nil {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

func (c cache) wanted(project string) bool {
	return c.tools == "" || slices.ContainsFunc(strings.Fields(c.tools), func(tool string) bool {
		_, err := exec.LookPath(tool)
		return err == nil || exists(filepath.Join(project, tool))
	})
}

// goSettings looks a name up in the environment, then in what `go env -w` wrote.
func goSettings() func(name string) string {
	config, _ := os.UserConfigDir()
	written := readSmall(cmp.Or(os.Getenv("GOENV"), filepath.Join(config, "go", "env")))
	return func(name string) string {
		_, rest, _ := strings.Cut("\n"+written, "\n"+name+"=")
		value, _, _ := strings.Cut(rest, "\n")
		return cmp.Or(os.Getenv(name), strings.TrimSpace(value))
	}
}

func temporaryFolders() []string {
	folders := []string{"/tmp", "/var/tmp", "/dev/shm", os.Getenv("TMPDIR"), os.Getenv("GOTMPDIR")}
	if own := filepath.Clean(os.TempDir()); runtime.GOOS == "darwin" && filepath.Base(own) == "T" {
		folders = append(folders, filepath.Join(filepath.Dir(own), "C")) // the compilers' module caches
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return folder != "/tmp" && !narrow(folder) })
}

// narrow keeps a variable that names the user's home folder, or one above it, from opening all of that.
func narrow(folder string) bool {
	if !filepath.IsAbs(folder) {
		return false
	}
	home, _ := os.UserHomeDir()
	return !workspace.Within(resolve(folder), cmp.Or(resolve(home), "/"))
}
