package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	barDelay   = 300 * time.Millisecond // quick runs show no bar
	barRefresh = 100 * time.Millisecond
	barWidth   = 24
	eraseLine  = "\r\x1b[K"
)

// Bar shows a run's progress on the last line of a terminal. It is safe for
// concurrent use.
type Bar struct {
	mu          sync.Mutex
	terminal    io.Writer
	timer       *time.Timer
	start       time.Time
	done, total int
	stage       string
	fraction    float64
	drawn       bool
	closed      bool
}

// NewBar returns a bar that appears once the work has taken a while.
func NewBar(terminal io.Writer) *Bar {
	b := &Bar{terminal: terminal, start: time.Now()}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer = time.AfterFunc(barDelay, b.draw)
	return b
}

// Count says how many of the run's items are done.
func (b *Bar) Count(done, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done = done
	b.total = total
	b.stage = ""
	b.fraction = 0
}

// Stage says how far the work on an item has come.
func (b *Bar) Stage(stage string, fraction float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if fraction >= 0 {
		b.stage, b.fraction = stage, min(fraction, 1)
	}
}

func (b *Bar) draw() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	share, label := b.fraction, ""
	if b.total > 1 {
		share = float64(b.done) / float64(b.total)
		label = fmt.Sprintf(" %d/%d", b.done, b.total)
	}
	if b.stage != "" {
		label += fmt.Sprintf(" %s %.0f%%", b.stage, 100*b.fraction)
	}
	seconds := int(time.Since(b.start).Seconds())
	if seconds > 0 { // shows life where no stage reports
		label += fmt.Sprintf(" %ds", seconds)
	}
	b.show(eraseLine + "[" + pad(strings.Repeat("=", int(share*barWidth)), barWidth) + "]" + label)
	b.drawn = true
	b.timer.Reset(barRefresh)
}

func (b *Bar) erase() {
	if b.drawn {
		b.show(eraseLine)
		b.drawn = false
	}
}

// show ignores errors: a bar that cannot be drawn is no reason to stop the work.
func (b *Bar) show(text string) { _, _ = io.WriteString(b.terminal, text) }

// Close erases the bar for good.
func (b *Bar) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.timer.Stop()
	b.erase()
}

// Above returns a writer to out that first takes the bar out of the way.
func (b *Bar) Above(out io.Writer) io.Writer { return above{b, out} }

type above struct {
	bar *Bar
	out io.Writer
}

func (a above) Write(p []byte) (int, error) {
	a.bar.mu.Lock()
	defer a.bar.mu.Unlock()
	a.bar.erase()
	return a.out.Write(p)
}
