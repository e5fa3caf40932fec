package scaffold

import "strings"

func detectGo(f *folder) {
	if !f.has("go.mod") {
		return
	}
	var direct strings.Builder
	for line := range strings.Lines(f.read("go.mod")) {
		if code, comment, _ := strings.Cut(line, "//"); !strings.HasPrefix(strings.TrimSpace(comment), "indirect") {
			direct.WriteString(code + "\n")
		}
	}
	f.uses("Go")
	f.usesNamed(direct.String(), "Wails=github.com/wailsapp/wails", "Gin=github.com/gin-gonic/gin", "Echo=github.com/labstack/echo",
		"chi=github.com/go-chi/chi", "Cobra=github.com/spf13/cobra", "gRPC=google.golang.org/grpc")
	f.offer("Build", "go build ./...")
	f.offer("Test", "go test ./...")
	if f.has(".golangci.*") {
		f.offer("Lint", "golangci-lint run")
	} else {
		f.offer("Lint", "go vet ./...")
	}
}

func detectRust(f *folder) {
	if !f.has("Cargo.toml") {
		return
	}
	text := withoutDescription(f.readCode(hashComments, "Cargo.toml"))
	f.uses("Rust")
	f.usesNamed(text, "Tokio", "Axum", "Actix Web=actix-web", "Tauri", "Bevy")
	f.uses("Cargo")
	scope := ""
	if names(text, "[workspace]") {
		scope = " --workspace"
	}
	f.offer("Build", "cargo build"+scope)
	f.offer("Test", "cargo test"+scope)
	f.offerIf(names(text, "clippy") || f.has("clippy.toml", ".clippy.toml"), "Lint", "cargo clippy"+scope)
}

func detectMaven(f *folder) {
	if f.has("pom.xml") {
		f.usesJVM(f.readCode(xmlComments, "pom.xml"), "Maven")
		maven := f.wrapped("mvnw", "mvn")
		f.offer("Build", maven+" compile")
		f.offer("Test", maven+" test")
	}
}

func detectGradle(f *folder) {
	scripts := []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
	if f.has(scripts...) {
		f.usesJVM(f.readCode(slashComments, scripts...), "Gradle")
		gradle := f.wrapped("gradlew", "gradle")
		f.offer("Build", gradle+" assemble")
		f.offer("Test", gradle+" test")
	}
}

func (f *folder) usesJVM(manifest, tool string) {
	if names(manifest, "kotlin") {
		f.uses("Kotlin")
	} else {
		f.uses("Java")
	}
	f.usesNamed(manifest, "Spring Boot=org.springframework.boot", "Quarkus=io.quarkus", "Android")
	f.uses(tool)
}

func (f *folder) wrapped(wrapper, program string) string {
	if f.has(wrapper) {
		return "./" + wrapper
	}
	return program
}

func detectDotNet(f *folder) {
	if !f.has("*.sln", "*.slnx", "*.[cf]sproj") {
		return
	}
	text := f.read("*.sln") + f.readCode(xmlComments, "*.slnx") + f.readCode(xmlComments, "*.[cf]sproj")
	if f.has("*.csproj") || names(text, "csproj") {
		f.uses("C#")
	}
	if f.has("*.fsproj") || names(text, "fsproj") {
		f.uses("F#")
	}
	f.uses(".NET")
	f.usesNamed(text, "ASP.NET Core=Microsoft.NET.Sdk.Web")
	f.offer("Build", "dotnet build")
	f.offerIf(names(text, "Test") || names(text, "Tests") || names(text, "UnitTests"), "Test", "dotnet test")
}

func detectNative(f *folder) {
	switch {
	case f.has("CMakeLists.txt"):
		text := f.readCode(hashComments, "CMakeLists.txt")
		f.uses("C or C++")
		f.uses("CMake")
		f.offer("Build", "cmake -B build && cmake --build build")
		f.offerIf(names(text, "enable_testing") || names(text, "CTest"), "Test", "ctest --test-dir build")
	case f.has("meson.build"):
		f.uses("Meson")
		f.offer("Build", "meson setup build && meson compile -C build")
	}
}

// detectOthers covers the tools whose manifest alone settles their commands.
func detectOthers(f *folder) {
	flutter := names(f.readCode(hashComments, "pubspec.yaml"), "flutter")
	for _, tool := range []struct {
		present           bool
		name, build, test string
	}{
		{f.has("Package.swift"), "Swift", "swift build", "swift test"},
		{f.has("mix.exs"), "Elixir", "mix compile", "mix test"},
		{f.has("build.sbt"), "Scala", "sbt compile", "sbt test"},
		{f.has("build.zig"), "Zig", "zig build", ""},
		{flutter, "Flutter", "", "flutter test"},
		{f.has("pubspec.yaml") && !flutter, "Dart", "", "dart test"},
	} {
		if tool.present {
			f.uses(tool.name)
			f.offerIf(tool.build != "", "Build", tool.build)
			f.offerIf(tool.test != "" && f.has("test", "tests", "src"), "Test", tool.test)
		}
	}
}
