package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// offline keeps a partial clone from fetching, which it would do through a program of its choice.
var offline = []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"}

// settings is git's config from all its files, with the last value of each key.
type settings map[string]string

func readConfig(ctx context.Context, top string) (settings, error) {
	output, err := run(ctx, top, "config", "--list", "-z")
	config := settings{}
	for _, record := range records(output) {
		key, value, valued := strings.Cut(record, "\n")
		if !valued {
			value = "true"
		}
		config[key] = value
	}
	return config, err
}

// inert returns the variables under which git starts no other program, also where gh starts git.
func (s settings) inert() []string {
	overrides := settings{
		"core.fsmonitor": "", "core.hooksPath": os.DevNull, "commit.gpgSign": "false", "log.showSignature": "false",
		"gc.auto": "0", "maintenance.auto": "false", "submodule.recurse": "false", "diff.ignoreSubmodules": "dirty",
	}
	for key := range s {
		// Git has no switch for all filters. The user's own go too, since Git LFS runs programs that a repository names.
		if strings.HasPrefix(key, "filter.") {
			overrides[key] = ""
		}
		if hook, defined := strings.CutSuffix(key, ".command"); defined && strings.HasPrefix(key, "hook.") {
			overrides[hook+".enabled"] = "false"
		}
	}
	variables := slices.Clone(offline)
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for key, value := range overrides {
		variables = append(variables, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, value))
		count++
	}
	return append(variables, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}

func (s settings) isOn(key string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(s[key]))
}

// filters names the filters that have a program.
func (s settings) filters() []string {
	var names []string
	for key, value := range s {
		rest, isFilter := strings.CutPrefix(key, "filter.")
		if dot := strings.LastIndexByte(rest, '.'); isFilter && dot > 0 && value != "" && rest[dot:] != ".required" {
			names = append(names, rest[:dot])
		}
	}
	return names
}
