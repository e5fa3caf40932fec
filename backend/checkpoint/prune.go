package checkpoint

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// unusedFor is how long a project keeps its baseline after the last call or change.
const unusedFor = 30 * 24 * time.Hour

// prune deletes the baselines of other projects that are out of use. What it fails to delete, it meets again next time.
func (r *Recorder) prune() {
	all := filepath.Dir(r.folder)
	projects, _ := os.ReadDir(all)
	for _, project := range projects {
		if folder := filepath.Join(all, project.Name()); folder != r.folder && r.life.Err() == nil && isUnused(folder) {
			lock := flock.New(filepath.Join(folder, lockFile))
			if locked, _ := lock.TryLock(); locked && isUnused(folder) {
				(&baseline{file: filepath.Join(folder, baselineFile)}).destroy()
			}
			_ = lock.Close()
		}
	}
}

func isUnused(folder string) bool {
	files, _ := os.ReadDir(folder)
	recent := slices.ContainsFunc(files, func(file os.DirEntry) bool {
		info, err := file.Info()
		return err != nil || time.Since(info.ModTime()) < unusedFor
	})
	if recent {
		return false
	}
	listening, err := journals(filepath.Join(folder, journalFolder)).listening()
	return err == nil && len(listening) == 0
}

// DropBaseline deletes the baseline of a folder that is gone. If it fails, prune deletes it later.
func DropBaseline(home, root string) {
	folder := filepath.Join(home, projectsFolder, shortHash(root))
	lock := flock.New(filepath.Join(folder, lockFile))
	if locked, _ := lock.TryLock(); locked {
		(&baseline{file: filepath.Join(folder, baselineFile)}).destroy()
	}
	_ = lock.Close()
}
