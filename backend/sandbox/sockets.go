package sandbox

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var busPath = lazily(`\bpath=([^,;]+)`)

// serviceSockets lists where the desktop, the service manager, terminal multiplexers and container engines take orders.
func serviceSockets() []string {
	paths := []string{
		"/run/dbus", "/run/systemd/private", "/run/snapd.socket", "/run/WSL", "/run/screen",
		"/var/run/docker.sock", "/run/docker.sock", "/run/docker", "/run/containerd", "/run/podman", "/run/crio", "/run/buildkit", "/run/libvirt",
		"/var/snap/lxd/common/lxd/unix.socket", "/var/lib/lxd/unix.socket", "/var/lib/incus/unix.socket",
		"/tmp/.X11-unix", fmt.Sprintf("/tmp/tmux-%d", os.Getuid()), fmt.Sprintf("/run/user/%d", os.Getuid()),
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); narrow(dir) && !slices.Contains(temporaryFolders(), filepath.Clean(dir)) {
		paths = append(paths, dir)
	}
	home, _ := os.UserHomeDir()
	for _, path := range []string{".docker/run", ".docker/desktop", ".colima", ".lima", ".orbstack/run", ".rd/docker.sock"} {
		paths = append(paths, filepath.Join(home, path))
	}
	for _, name := range []string{"DOCKER_HOST", "CONTAINER_HOST", "TMUX"} {
		path, _, _ := strings.Cut(strings.TrimPrefix(os.Getenv(name), "unix://"), ",")
		paths = append(paths, path)
	}
	for _, match := range busPath().FindAllStringSubmatch(os.Getenv("DBUS_SESSION_BUS_ADDRESS"), -1) {
		if path, err := url.PathUnescape(match[1]); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// keyAgents stay within reach among the sealed sockets, so that git can fetch and sign.
func keyAgents() []string {
	return []string{os.Getenv("SSH_AUTH_SOCK"), filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "gnupg")}
}
