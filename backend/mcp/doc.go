// Package mcp keeps a project's MCP servers running, and offers their tools, resources and prompts.
package mcp
