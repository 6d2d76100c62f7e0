// Package progress takes steps and messages, and shows them on a stream: as bars on a terminal, and
// as a few plain lines in a log. Everything shown passes through [plain.Line].
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"sdklog/internal/plain"
)

// lineInterval is the least time between two progress lines in a log.
const lineInterval = 5 * time.Second

// A Reporter shows the progress of one run. It and its tasks are safe for concurrent use.
type Reporter struct {
	w        io.Writer
	quiet    bool
	terminal bool

	mu       sync.Mutex
	lastLine time.Time
	// bars exists only while a task is open, so that between tasks others may write to the terminal.
	bars *mpb.Progress
	open map[*Task]bool
}

// New returns a reporter that writes to w. A quiet one shows only warnings.
func New(w io.Writer, quiet bool) *Reporter {
	f, isFile := w.(*os.File)
	terminal := isFile && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
	return &Reporter{w: w, quiet: quiet, terminal: terminal, open: map[*Task]bool{}}
}

// A Task is a known number of steps.
type Task struct {
	reporter    *Reporter
	label       string
	done, total int
	bar         *mpb.Bar
}

// Start begins a task. One with no steps is not shown.
func (r *Reporter) Start(label string, total int) *Task {
	t := &Task{reporter: r, label: plain.Line(label), total: total}
	if r.quiet || total <= 0 {
		return t
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open[t] = true
	if !r.terminal {
		t.printLine()
		return t
	}
	if r.bars == nil {
		r.bars = mpb.New(mpb.WithOutput(r.w), mpb.WithWidth(40), mpb.WithAutoRefresh())
	}
	// This fails only if the terminal can no longer be drawn on, and then the task goes without a bar.
	t.bar, _ = r.bars.Add(int64(total), mpb.BarStyle().Build(), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(t.label, decor.WCSyncSpaceR)),
		mpb.AppendDecorators(decor.CountersNoUnit("%d/%d")))
	return t
}

// Step counts one step as finished.
func (t *Task) Step() {
	r := t.reporter
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.open[t] {
		return
	}
	t.done = min(t.done+1, t.total)
	if t.bar != nil {
		t.bar.Increment()
	} else if time.Since(r.lastLine) >= lineInterval {
		t.printLine()
	}
}

func (t *Task) printLine() {
	fmt.Fprintf(t.reporter.w, "%s: %d/%d\n", t.label, t.done, t.total)
	t.reporter.lastLine = time.Now()
}

// Done ends the task, whether or not every step was taken. It may be called again.
func (t *Task) Done() {
	t.reporter.mu.Lock()
	defer t.reporter.mu.Unlock()
	t.end()
}

func (t *Task) end() {
	r := t.reporter
	if !r.open[t] {
		return
	}
	delete(r.open, t)
	if t.bar != nil {
		t.bar.Abort(true)
	}
	if len(r.open) == 0 && r.bars != nil {
		r.bars.Wait()
		r.bars = nil
	}
}

// Notef shows a line unless the reporter is quiet.
func (r *Reporter) Notef(format string, args ...any) {
	if !r.quiet {
		r.Warnf(format, args...)
	}
}

// Warnf shows a line even if the reporter is quiet. It adds no prefix.
func (r *Reporter) Warnf(format string, args ...any) {
	line := plain.Line(fmt.Sprintf(format, args...))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bars != nil {
		if _, err := fmt.Fprintln(r.bars, line); err == nil {
			return
		}
	}
	fmt.Fprintln(r.w, line)
}

// Close ends the tasks that are still open. Messages can be shown after it.
func (r *Reporter) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for t := range r.open {
		t.end()
	}
}
