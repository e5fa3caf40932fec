package knowledge

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"transom/backend/located"
	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	auditFile      = "audit.jsonl"
	attributesFile = ".gitattributes"
	maxAuditBytes  = 64 << 20
	maxAuditFields = 20
)

// KnowledgeAction is what happened to a file.
type KnowledgeAction string

const (
	ActionCreated KnowledgeAction = "created"
	ActionChanged KnowledgeAction = "changed"
	ActionDeleted KnowledgeAction = "deleted"
)

func (KnowledgeAction) choices() []string { return names(ActionCreated, ActionChanged, ActionDeleted) }

// KnowledgeChange is a line of audit.jsonl.
type KnowledgeChange struct {
	Version  int             `json:"version" doc:"The format of this line."`
	At       time.Time       `json:"at" must:"given" doc:"When it was made or, for an outside edit, noticed."`
	By       ActorKind       `json:"by" must:"given" doc:"Outside is an editor, git or any other program."`
	Session  string          `json:"session,omitempty" doc:"The session that made it."`
	Action   KnowledgeAction `json:"action" must:"given" doc:"What happened to the file."`
	File     string          `json:"file" must:"given,path" doc:"The file, from the knowledge folder."`
	Changes  []string        `json:"changes,omitempty" doc:"The fields that changed."`
	Revision string          `json:"revision" must:"given" doc:"A hash of the file's text afterwards, or none."`
}

// auditLog is what writes need of the log, kept while the file stays as it is.
type auditLog struct {
	info fs.FileInfo
	// revisions has the last that was recorded for each file.
	revisions map[string]string
}

// Audit returns the newest changes first, at most limit of them unless that is 0. A line that can't be read is a fault.
func (s *Store) Audit(limit int) ([]KnowledgeChange, []KnowledgeFault) {
	entries, faults := s.readAudit()
	// A merge leaves one branch's lines after the other's.
	slices.SortStableFunc(entries, func(a, b KnowledgeChange) int { return a.At.Compare(b.At) })
	slices.Reverse(entries)
	if limit > 0 {
		entries = entries[:min(limit, len(entries))]
	}
	return entries, faults
}

func (s *Store) readAudit() ([]KnowledgeChange, []KnowledgeFault) {
	entries, faults := []KnowledgeChange{}, []KnowledgeFault{}
	if fault := s.checkPlace(auditFile); fault != nil {
		return entries, append(faults, *fault)
	}
	text, _, unread := located.ReadText(s.abs(auditFile), auditFile, maxAuditBytes)
	if unread != nil {
		return entries, append(faults, *fileFault(auditFile, "%s", unread.Message))
	}
	number := 0
	for line := range textfile.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		entry, fault := auditLine(line)
		if fault == nil {
			entries = append(entries, entry)
		} else if len(faults) < maxAuditFields {
			fault.File, fault.Line = fileName(auditFile), number
			faults = append(faults, *fault)
		}
	}
	return entries, faults
}

func auditLine(line string) (entry KnowledgeChange, fault *KnowledgeFault) {
	if json.Unmarshal([]byte(line), &entry) == nil && entry.Version == Format && check(&entry, "") == nil {
		return entry, nil
	}
	if entry = (KnowledgeChange{}); !strings.HasPrefix(line, "{") {
		return entry, faultAt("", "This line is no JSON object. Remove it.")
	}
	fault = decode(auditFile, line, "", &entry)
	return entry, fault
}

func (c *change) revisions() map[string]string {
	info, _ := os.Lstat(c.abs(auditFile))
	if last := c.audit.info; last != nil && info != nil && last.Size() == info.Size() && last.ModTime().Equal(info.ModTime()) {
		return c.audit.revisions
	}
	c.audit = auditLog{info: info, revisions: map[string]string{}}
	entries, _ := c.readAudit()
	for _, entry := range entries {
		c.audit.revisions[entry.File] = entry.Revision
	}
	return c.audit.revisions
}

func (c *change) checkAuditLog() error {
	if fault := c.checkPlace(auditFile); fault != nil {
		return fault
	}
	if info, err := os.Stat(c.abs(auditFile)); err == nil && (!info.Mode().IsRegular() || info.Size() > maxAuditBytes) {
		return fileFault(auditFile, "It must be a plain file of at most %d MB. Move it away, and a new log begins.", maxAuditBytes>>20)
	}
	return workspace.Path{Abs: c.abs(auditFile), Name: fileName(auditFile)}.CheckWritable()
}

// record appends to the log that a file is now as in after.
func (c *change) record(by Actor, action KnowledgeAction, name string, after source, changes []string) error {
	if len(changes) > maxAuditFields {
		changes = append(changes[:maxAuditFields], fmt.Sprintf("and %d more", len(changes)-maxAuditFields))
	}
	revisions := c.revisions()
	entry := KnowledgeChange{Version: Format, At: now(), By: by.Kind, Session: by.Session, Action: action, File: name, Changes: changes, Revision: after.revision}
	if err := appendLine(c.abs(auditFile), secret.Scrub(literalOf(entry))); err != nil {
		return fmt.Errorf("%s has changed, but the audit log could not take that: %w", fileName(name), err)
	}
	revisions[name] = after.revision
	c.audit.info, _ = os.Lstat(c.abs(auditFile))
	c.remember(name, after)
	return nil
}

// appendLine keeps every byte that is there, also of a last line that a crash cut short.
func appendLine(abs, line string) (err error) {
	log, err := os.OpenFile(abs, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()
	info, err := log.Stat()
	if err != nil {
		return err
	}
	data := []byte(line + "\n")
	if head, last := make([]byte, 4), make([]byte, 1); info.Size() > 0 {
		_, _ = log.ReadAt(head, 0) // a short file leaves zeros, and takes the slow way
		if _, err := log.ReadAt(last, info.Size()-1); err != nil {
			return err
		}
		if slices.Contains(head, 0) {
			data = inEncodingOf(abs, line)
		} else if last[0] != '\n' {
			data = append([]byte("\n"), data...)
		}
	}
	_, err = log.Write(data)
	return err
}

// inEncodingOf returns the bytes that add a line to a log that was saved as UTF-16.
func inEncodingOf(abs, line string) []byte {
	old, readErr := os.ReadFile(abs)
	file, decodeErr := textfile.Decode(old)
	longer, encodeErr := file.WithText(strings.TrimSuffix(file.Text, "\n") + "\n" + line + "\n")
	if added, kept := strings.CutPrefix(string(longer.Bytes()), string(old)); kept && cmp.Or(readErr, decodeErr, encodeErr) == nil {
		return []byte(added)
	}
	return []byte("\n" + line + "\n")
}
