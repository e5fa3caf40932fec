package agent

import (
	"strings"
	"testing"

	"transom/backend/event"
)

func TestTruncationShowsInWhatTheServerCounts(t *testing.T) {
	for name, c := range map[string]struct {
		before, now reading
		want        bool
	}{
		"far fewer than were sent":   {reading{}, reading{"m", 9000, 4096}, true},
		"stuck at the window":        {reading{"m", 4000, 4096}, reading{"m", 5000, 4096}, true},
		"old messages fell out":      {reading{"m", 4000, 4000}, reading{"m", 5000, 3500}, true},
		"a thrifty tokenizer":        {reading{"m", 4000, 2300}, reading{"m", 5000, 2900}, false},
		"after a compaction":         {reading{"m", 9000, 9000}, reading{"m", 4000, 4100}, false},
		"another model's tokenizer":  {reading{"a", 4000, 5000}, reading{"b", 5000, 4500}, false},
		"a server that reports none": {reading{"m", 4000, 0}, reading{"m", 5000, 0}, false},
	} {
		if got := c.now.truncated(c.before); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestALimitStopsARunOnARemoteModelOfUnknownPrice(t *testing.T) {
	a := Agent{Meter: &Meter{}}
	a.Meter.add(Model{Name: "remote"}, event.Usage{InputTokens: 10}, event.Prices{})
	if err := a.checkSpending(Rules{SpendingLimit: 1}); err == nil || !strings.Contains(err.Error(), "llm.inputPrice") {
		t.Errorf("got %v", err)
	}
	if err := a.checkSpending(Rules{}); err != nil {
		t.Errorf("with no limit: %v", err)
	}
}
