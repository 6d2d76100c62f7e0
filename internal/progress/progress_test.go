package progress

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestLogGetsALineEveryFewSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		r := New(&out, false)
		r.Start("nothing to do", 0).Done()
		task := r.Start("widgets\n\x1b", 12)
		for range 12 {
			time.Sleep(time.Second)
			task.Step()
		}
		task.Done()
		r.Notef("%d\r\ndone", 12)
		if want := "widgets \\x1b: 0/12\nwidgets \\x1b: 5/12\nwidgets \\x1b: 10/12\n12 done\n"; out.String() != want {
			t.Errorf("got %q", out.String())
		}
	})
}

func TestQuietShowsOnlyWarnings(t *testing.T) {
	var out strings.Builder
	r := New(&out, true)
	r.Start("widgets", 1).Step()
	r.Notef("note")
	r.Warnf("warning")
	r.Close()
	if out.String() != "warning\n" {
		t.Errorf("got %q", out.String())
	}
}

func TestBarsLoseNoMessage(t *testing.T) {
	var out strings.Builder
	r := New(&out, false)
	r.terminal = true
	var group sync.WaitGroup
	for steps := range 8 {
		group.Go(func() {
			task := r.Start("widgets", 4)
			for range steps {
				task.Step()
			}
			r.Warnf("warning")
			if steps%2 == 0 {
				task.Done()
			}
		})
	}
	group.Wait()
	r.Close()
	r.Warnf("warning")
	if got := strings.Count(out.String(), "warning\n"); got != 9 {
		t.Errorf("%d warnings in %q", got, out.String())
	}
}
