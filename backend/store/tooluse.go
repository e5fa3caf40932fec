package store

import "database/sql"

// ToolUse counts a tool's calls in one project.
type ToolUse struct {
	Calls, Failures int
	// Runs are the calls that got as far as running, and Millis is their time.
	Runs   int
	Millis int64
	// Spec is an MCP tool's event.ToolSpec as last called, in JSON, or empty.
	Spec string
}

// Plus adds later use.
func (u ToolUse) Plus(later ToolUse) ToolUse {
	return ToolUse{u.Calls + later.Calls, u.Failures + later.Failures, u.Runs + later.Runs, u.Millis + later.Millis, later.Spec}
}

// SuccessRate is from 0 to 1, and 0 without a call.
func (u ToolUse) SuccessRate() float64 {
	return float64(u.Calls-u.Failures) / float64(max(u.Calls, 1))
}

// MeanMillis is 0 without a run.
func (u ToolUse) MeanMillis() float64 { return float64(u.Millis) / float64(max(u.Runs, 1)) }

// ToolUse returns a project's counts by the tool's name.
func (s *Store) ToolUse(dir string) (map[string]ToolUse, error) {
	all := map[string]ToolUse{}
	_, err := collect(s.db, func(rows *sql.Rows) (name string, err error) {
		var use ToolUse
		err = rows.Scan(&name, &use.Calls, &use.Failures, &use.Runs, &use.Millis, &use.Spec)
		all[name] = use
		return name, err
	}, `SELECT name, calls, failures, runs, millis, spec FROM tool_use WHERE dir = ?`, dir)
	return all, err
}

// AddToolUse adds to a project's counts.
func (s *Store) AddToolUse(dir string, added map[string]ToolUse) error {
	return s.transact(func(tx *sql.Tx) error {
		for name, use := range added {
			if _, err := tx.Exec(`INSERT INTO tool_use VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
				calls = calls + excluded.calls, failures = failures + excluded.failures, runs = runs + excluded.runs,
				millis = millis + excluded.millis, spec = excluded.spec`,
				dir, name, use.Calls, use.Failures, use.Runs, use.Millis, use.Spec); err != nil {
				return err
			}
		}
		return nil
	})
}
