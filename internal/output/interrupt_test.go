package output

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// edition returns a site that shares some files and folders with the other editions.
func edition(n int) site {
	s := site{}
	for i := range 10 {
		s[fmt.Sprintf("same/%d", i)] = "same"
		s[fmt.Sprintf("edited/%d", i)] = fmt.Sprint(n)
		s[fmt.Sprintf("only%d/%d/page", n, i)] = "only"
	}
	return s
}

const victimVariable = "OUTPUT_TEST_VICTIM"

// TestMain doubles as the process that is killed: it builds until then.
func TestMain(m *testing.M) {
	if dir := os.Getenv(victimVariable); dir != "" {
		for n := range 1000 {
			if _, _, err := try(context.Background(), dir, Memo{}, edition(n).files()); err != nil {
				panic(err)
			}
			fmt.Print(".")
		}
		return
	}
	m.Run()
}

func TestKillLeavesNothingBehind(t *testing.T) {
	want := clean(t, edition(-1))
	dir := t.TempDir()
	for moment := range 25 {
		victim := exec.Command(os.Args[0])
		victim.Env = append(os.Environ(), victimVariable+"="+dir)
		out, err := victim.StdoutPipe()
		must(t, err)
		must(t, victim.Start())
		_, err = out.Read(make([]byte, 1))
		must(t, err)
		time.Sleep(time.Duration(moment) * 700 * time.Microsecond)
		must(t, victim.Process.Kill())
		_ = victim.Wait()
		build(t, dir, edition(-1))
		expect(t, dir, want)
	}
}

func TestRunsTakeTurns(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	first, err := Open(dir, Memo{}, 1)
	must(t, err)
	must(t, first.Add(t.Context(), edition(9).files()))

	var group sync.WaitGroup
	for n := range 2 {
		group.Go(func() {
			if _, _, err := try(t.Context(), dir, Memo{}, edition(n).files()); err != nil {
				t.Error(err)
			}
		})
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, _, err := try(ctx, dir, Memo{}, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an impatient run got %v", err)
	}
	must(t, first.Close()) // removes the folder that the others are waiting for
	group.Wait()
	if !maps.Equal(snapshot(t, dir), clean(t, edition(0))) {
		expect(t, dir, clean(t, edition(1)))
	}
}
