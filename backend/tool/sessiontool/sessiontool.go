// Package sessiontool holds the tools that touch only the session.
package sessiontool

import "transom/backend/tool"

// All returns the package's tools in the order of the prefix.
func All() []tool.Tool {
	return []tool.Tool{updateNotebook(), markTaskEnd(), compressHistory(), reportToUser()}
}
