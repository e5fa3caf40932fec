package config

import "transom/backend/permission"

// Policy gathers what the gate needs from all layers.
func (v *Values) Policy() permission.Policy { return permission.Policy{Mode: PermissionMode.In(v)} }

// AddRules adds to permission.allow in a layer.
func (c *Config) AddRules(scope Scope, layer Layer, rules []string) error { return nil }
