package pdf

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// Each open document has a memory of its own, in WebAssembly's pages of 64 KB.
	memoryPages  = 768 << 20 >> 16
	maxDocuments = 4
	idleLife     = time.Minute
)

// library is PDFium as machine code. The pool and err are set once ready is closed.
type library struct {
	ready chan struct{}
	pool  pdfium.Pool
	cache wazero.CompilationCache
	err   error
	users int
	idle  *time.Timer
}

// loaded serves the whole program, from the first PDF until none has been open for a while.
var loaded struct {
	sync.Mutex
	*library
}

// borrow returns the library, which may still be compiling. The caller must release it.
func borrow(cacheDir string) *library {
	loaded.Lock()
	defer loaded.Unlock()
	if loaded.library == nil {
		loaded.library = &library{ready: make(chan struct{})}
		go loaded.load(cacheDir)
	}
	loaded.users++
	return loaded.library
}

func (l *library) release() {
	loaded.Lock()
	defer loaded.Unlock()
	if l.users--; l.idle != nil {
		l.idle.Stop()
	}
	l.idle = time.AfterFunc(idleLife, l.unloadIfIdle)
}

func (l *library) unloadIfIdle() {
	<-l.ready
	loaded.Lock()
	defer loaded.Unlock()
	if l.users > 0 || loaded.library != l {
		return
	}
	if loaded.library = nil; l.pool != nil {
		_ = l.pool.Close()
	}
	if l.cache != nil {
		_ = l.cache.Close(context.Background())
	}
	l.pool, l.cache = nil, nil
	go debug.FreeOSMemory()
}

// load does without the cache on disk if that fails, and clears it, so that the next process makes a sound one.
func (l *library) load(cacheDir string) {
	defer debug.FreeOSMemory() // compiling leaves 300 MB of garbage
	defer close(l.ready)
	if cacheDir != "" {
		dir := filepath.Join(cacheDir, "pdfium")
		if l.cache, l.err = wazero.NewCompilationCacheWithDir(dir); l.err == nil {
			l.pool, l.err = compile(l.cache)
		}
		if l.err != nil {
			_ = os.RemoveAll(dir)
		}
	}
	if l.pool == nil {
		l.pool, l.err = compile(nil)
	}
}

func compile(cache wazero.CompilationCache) (pdfium.Pool, error) {
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(newMemory))
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)),
		MaxTotal: maxDocuments,
		FSConfig: wazero.NewFSConfig(), // without one, the whole disk is mounted
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(memoryPages).WithCloseOnContextDone(true).WithCompilationCache(cache),
	})
}
