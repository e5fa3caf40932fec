#!/bin/sh
# Installs what the live tests lack into a cache folder, then runs its arguments with the three paths set.
set -eu

cache=${LIVE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/transom-live}
model=HuggingFaceTB/SmolLM2-135M-Instruct
mkdir -p "$cache"

fail() {
	echo "$*" >&2
	exit 1
}

# venv NAME PACKAGE... leaves a mark last, so that an install that was broken off is done again.
venv() {
	folder=$cache/$1
	shift
	[ ! -e "$folder/installed" ] || return 0
	echo "Installing $* into $folder" >&2
	python3 -m venv "$folder" || fail "The live tests need Python 3.10 or later with venv. On Debian: apt install python3-venv"
	"$folder/bin/pip" install --quiet "$@"
	touch "$folder/installed"
}

if [ -z "${LIVE_LLAMA_SERVER:-}" ]; then
	LIVE_LLAMA_SERVER=$(command -v llama-server || echo "$cache/llama/bin/llama-server")
	if [ ! -x "$LIVE_LLAMA_SERVER" ]; then
		command -v micromamba >/dev/null ||
			fail "llama-server is missing. Install llama.cpp (brew install llama.cpp, or https://github.com/ggml-org/llama.cpp/releases) and put it on the PATH or in LIVE_LLAMA_SERVER, or install micromamba and run this again."
		echo "Installing llama.cpp into $cache/llama" >&2
		micromamba create --yes --quiet --prefix "$cache/llama" --override-channels --channel conda-forge llama.cpp
	fi
fi

if [ -z "${LIVE_LITELLM:-}" ]; then
	venv litellm 'litellm[proxy]==1.108.22'
	LIVE_LITELLM=$cache/litellm/bin/litellm
fi

if [ -z "${LIVE_GGUF:-}" ]; then
	LIVE_GGUF=$cache/${model#*/}.gguf
	if [ ! -e "$LIVE_GGUF" ]; then
		venv converter gguf huggingface_hub
		echo "Converting $model to $LIVE_GGUF" >&2
		"$cache/converter/bin/python" "$(dirname "$0")/to_gguf.py" "$model" "$LIVE_GGUF.part"
		mv "$LIVE_GGUF.part" "$LIVE_GGUF"
	fi
fi

export LIVE_LLAMA_SERVER LIVE_LITELLM LIVE_GGUF
exec "$@"
