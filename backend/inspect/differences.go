package inspect

import (
	"transom/backend/diff"
	"transom/backend/prompt"
)

// identity is what makes a block of one request the same block in the next.
type identity struct {
	label   string
	eventID int64
	// nth tells apart blocks that are alike in all else.
	nth int
}

func identify(zone prompt.Zone) []identity {
	identities, seen := make([]identity, len(zone.Blocks)), map[identity]int{}
	for i, block := range zone.Blocks {
		id := identity{label: block.Label}
		if block.Kind == prompt.BlockModule {
			id.label = block.Name // its label has its version and layer
		} else if zone.Name == prompt.ZoneHistory {
			id.eventID = block.EventID
		}
		seen[id]++
		id.nth = seen[id]
		identities[i] = id
	}
	return identities
}

func differences(before, after []prompt.Zone) []Difference {
	all := []Difference{}
	for z, zone := range after {
		oldIDs, old := identify(before[z]), map[identity]prompt.Block{}
		for i, id := range oldIDs {
			old[id] = before[z].Blocks[i]
		}
		var current []Difference
		for i, id := range identify(zone) {
			block := zone.Blocks[i]
			if was, existed := old[id]; !existed {
				current = append(current, Difference{Kind: DifferenceAdded, Zone: zone.Name, Block: block})
			} else if was.Text != block.Text {
				change := diff.Between(block.Label, was.Text+"\n", block.Text+"\n")
				current = append(current, Difference{Kind: DifferenceChanged, Zone: zone.Name, Block: block, TokensBefore: was.Tokens, Diff: &change})
			}
			delete(old, id)
		}
		for _, id := range oldIDs {
			if block, gone := old[id]; gone {
				all = append(all, Difference{Kind: DifferenceRemoved, Zone: zone.Name, Block: block})
			}
		}
		all = append(all, current...)
	}
	return all
}
