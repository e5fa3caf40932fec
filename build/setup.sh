#!/bin/sh
# Checks what the system must provide for "cli", "desktop" or "test". As root it
# installs what is missing; otherwise it prints the one command that does.
set -eu

purpose=$1
packages=

has() { command -v "$1" >/dev/null 2>&1; }
fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

has go || fail "Go is missing. Install Go 1.26 or later: https://go.dev/dl/"
has npm || fail "Node.js is missing. Install Node.js 20.19 or later: https://nodejs.org/"
node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor >= 2019 ? 0 : 1)' ||
	fail "Node.js $(node --version) is too old. Install 20.19 or later: https://nodejs.org/"

case $(uname -s) in
Linux) ;;
Darwin)
	xcode-select -p >/dev/null 2>&1 || fail "A C compiler is missing. Run:" "  xcode-select --install"
	exit 0
	;;
*)
	has gcc || fail "A C compiler is missing. Install MinGW-w64, and put gcc on the PATH."
	exit 0
	;;
esac

if has apt-get; then
	column=1 install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends"
elif has dnf; then
	column=2 install="dnf install -y"
elif has pacman; then
	column=3 install="pacman -S --needed --noconfirm"
else
	column=1 install=
fi

# want DEBIAN FEDORA ARCH adds this system's package to the list.
want() {
	shift $((column - 1))
	packages="$packages $1"
}

has cc || want build-essential gcc gcc
if [ "$purpose" != cli ]; then
	has pkg-config || want pkg-config pkgconf-pkg-config pkgconf
	pkg-config --exists gtk+-3.0 2>/dev/null || want libgtk-3-dev gtk3-devel gtk3
	pkg-config --exists webkit2gtk-4.1 2>/dev/null || want libwebkit2gtk-4.1-dev webkit2gtk4.1-devel webkit2gtk-4.1
fi
if [ "$purpose" = test ]; then
	has git || want git git git
	[ -n "${CHROMIUM_PATH:-}" ] || has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome ||
		want chromium-headless-shell chromium chromium
	has Xvfb || want xvfb xorg-x11-server-Xvfb xorg-server-xvfb
	has bwrap || want bubblewrap bubblewrap bubblewrap
	has dbus-daemon || want dbus-daemon dbus-daemon dbus
	has xdotool || want xdotool xdotool xdotool
	has setxkbmap || want x11-xkb-utils setxkbmap xorg-setxkbmap
	tesseract --list-langs 2>/dev/null | grep -q chi_sim ||
		want "tesseract-ocr tesseract-ocr-chi-sim" "tesseract tesseract-langpack-chi_sim" "tesseract tesseract-data-eng tesseract-data-chi_sim"
fi

[ -n "$packages" ] || exit 0
[ -n "$install" ] || fail "Install this system's equivalent of these Debian packages:$packages"
[ "$(id -u)" = 0 ] || fail "Some system packages are missing. Run this, then make again:" "  sudo sh -c '$install$packages'"
echo "Installing:$packages"
sh -c "$install$packages"
