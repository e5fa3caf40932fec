package agent

import (
	"context"

	"transom/backend/event"
	"transom/backend/tool"
)

func (c *call) showPictures(context.Context, *event.ToolResult, []tool.Picture) {}
