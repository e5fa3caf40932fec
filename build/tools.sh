#!/bin/sh
# Puts the pinned linter and language server in a folder's bin. With micromamba it takes
# conda-forge's builds, in seconds; without, it compiles them, in minutes.
set -eu

folder=$1
golangci=2.12.2
gopls=0.20.0

rm -rf "$folder"
if command -v micromamba >/dev/null 2>&1 &&
	micromamba create -y -q -p "$folder" --override-channels -c conda-forge "golangci-lint=$golangci" "gopls=$gopls"; then
	exit 0
fi
export GOBIN="$folder/bin"
go install -ldflags '-s -w' "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci"
go install -ldflags '-s -w' "golang.org/x/tools/gopls@v$gopls"
