package syntax

import (
	"slices"
	"sync"
	"sync/atomic"

	"redline/tui/ui/theme"
)

// Block is some code whose colours are known, or will be.
type Block struct {
	source
	kinds  atomic.Pointer[[]kind]
	queued bool // guarded by the cache's lock
}

type source struct{ language, code string }

const (
	maxCached = 4 << 20 // bytes of code
	maxQueued = 64      // blocks; those that were scrolled past longest ago give way
)

// cache is shared by all pages, so that colours outlast a change to the sheet.
var cache struct {
	sync.Mutex
	blocks map[source]*Block
	size   int
	queue  []*Block
	wake   chan struct{} // nil unless there is a background worker
}

// Of is the block of some code in a language, which may be a file's name. It costs no lexing.
func Of(language, code string) *Block {
	cache.Lock()
	defer cache.Unlock()
	key := source{language, code}
	if b := cache.blocks[key]; b != nil {
		return b
	}
	if cache.blocks == nil || cache.size > maxCached {
		cache.blocks, cache.size = map[source]*Block{}, 0
	}
	b := &Block{source: key}
	cache.blocks[key] = b
	cache.size += len(code)
	return b
}

// Want asks for the block's colours. With no background worker it works them out at once.
func (b *Block) Want() {
	if b.kinds.Load() == nil && !b.enqueue() {
		b.colour()
	}
}

// Ink is the colour at an offset of the code, or none while that is not known.
func (b *Block) Ink(at int) theme.Ink {
	kinds := b.kinds.Load()
	if kinds == nil || at >= len(*kinds) {
		return 0
	}
	return inks[(*kinds)[at]]
}

func (b *Block) colour() (coloured bool) {
	var kinds []kind
	if lexer := lexerFor(b.language); lexer != nil {
		kinds = lex(lexer, lexable(b.code))
	}
	b.kinds.Store(&kinds)
	return len(kinds) > 0
}

func (b *Block) enqueue() bool {
	cache.Lock()
	defer cache.Unlock()
	if cache.wake == nil {
		return false
	}
	if !b.queued {
		b.queued = true
		cache.queue = append(cache.queue, b)
	}
	if len(cache.queue) > maxQueued {
		cache.queue[0].queued = false
		cache.queue = slices.Delete(cache.queue, 0, 1)
	}
	select {
	case cache.wake <- struct{}{}:
	default:
	}
	return true
}

// dequeue takes the block that was asked for last, or nil.
func dequeue() *Block {
	cache.Lock()
	defer cache.Unlock()
	if len(cache.queue) == 0 {
		return nil
	}
	b := cache.queue[len(cache.queue)-1]
	cache.queue = cache.queue[:len(cache.queue)-1]
	return b
}

// InBackground moves colouring to a goroutine, until stop is called. That
// begins work when start is closed, and calls ready after each block.
func InBackground(start <-chan struct{}, ready func()) (stop func()) {
	wake, stopped := make(chan struct{}, 1), make(chan struct{})
	cache.Lock()
	cache.wake = wake
	cache.Unlock()
	go func() {
		select {
		case <-start:
		case <-stopped:
		}
		for range wake {
			for b := dequeue(); b != nil; b = dequeue() {
				if b.colour() {
					ready()
				}
			}
		}
	}()
	return func() {
		cache.Lock()
		defer cache.Unlock()
		for _, b := range cache.queue {
			b.queued = false
		}
		if cache.wake == wake {
			cache.wake, cache.queue = nil, nil
		}
		close(stopped)
		close(wake)
	}
}
