package npm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func answer(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "86400")
		w.WriteHeader(code)
	}
}

func halfBody(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "100")
	fmt.Fprint(w, "{")
	w.(http.Flusher).Flush()
}

func TestPassingFaultsAreRetried(t *testing.T) {
	for name, fail := range map[string]http.HandlerFunc{
		"408": answer(408), "420": answer(420), "429": answer(429), "503": answer(503),
		"reset":   func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut":     halfBody,
		"garbled": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"versions": {`) },
		"silent":  func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() },
		"stalled": func(w http.ResponseWriter, req *http.Request) { halfBody(w, req); <-req.Context().Done() },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.options.Timing.Stall = 150 * time.Millisecond
			var seen sync.Map
			w.server.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
				if _, again := seen.LoadOrStore(req.URL.Path, true); !again {
					next = fail
				}
				next.ServeHTTP(rw, req)
			})
			w.fetches()
			if len(w.cacheFiles()) != 2 {
				t.Errorf("the cache holds %v", w.cacheFiles())
			}
		})
	}
}

// failTarballs answers with code for the tarballs whose path holds part, and counts those requests.
func (w *world) failTarballs(part string, code int) *atomic.Int32 {
	var count atomic.Int32
	w.server.Wrap(func(rw http.ResponseWriter, req *http.Request, next http.Handler) {
		if strings.Contains(req.URL.Path, part) {
			count.Add(1)
			next = answer(code)
		}
		next.ServeHTTP(rw, req)
	})
	return &count
}

func TestRefusalIsNeitherRetriedNorForgotten(t *testing.T) {
	w := newWorld(t)
	r := w.run()
	requests := w.failTarballs(".tgz", http.StatusForbidden)
	for range 2 {
		_, err := r.Fetch(t.Context(), w.list(r).Versions[0])
		w.fails(err, "403")
	}
	if requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestOneBadTarballDoesNotStopTheRest(t *testing.T) {
	w := newWorld(t)
	w.server.Publish(widgets, "2.0.0", nil)
	r := w.run()
	requests := w.failTarballs("1.0.0", http.StatusBadGateway)
	l := w.list(r)
	_, err := r.Fetch(t.Context(), l.Versions[0])
	w.fails(err, "502")
	if _, err := r.Fetch(t.Context(), l.Versions[1]); err != nil || requests.Load() != maxTries {
		t.Errorf("%v after %d failures", err, requests.Load())
	}
}

func TestRegistryThatStaysDownIsGivenUp(t *testing.T) {
	w := newWorld(t)
	for i := range 50 {
		w.server.Publish(widgets, fmt.Sprint("1.0.", i), nil)
	}
	l := w.list(w.run())
	w.options.Timing.Stall = 20 * time.Millisecond
	w.options.Timing.Patience = 20 * time.Millisecond
	var requests atomic.Int32
	w.server.Wrap(func(_ http.ResponseWriter, req *http.Request, _ http.Handler) {
		requests.Add(1)
		<-req.Context().Done()
	})
	r := w.run()
	for _, v := range l.Versions {
		_, err := r.Fetch(t.Context(), v)
		w.fails(err, "nothing arrived")
	}
	if requests.Load() > 3 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestCancellationIsNotRemembered(t *testing.T) {
	w := newWorld(t)
	r := w.run()
	v := w.list(r).Versions[0]
	ctx, cancel := context.WithCancel(t.Context())
	undo := w.server.Wrap(func(_ http.ResponseWriter, req *http.Request, _ http.Handler) {
		cancel()
		<-req.Context().Done()
	})
	if _, err := r.Fetch(ctx, v); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	undo()
	_, err := r.Fetch(t.Context(), v)
	w.must(err)
}

func TestRetryAfter(t *testing.T) {
	date := time.Now().AddDate(1, 0, 0).UTC().Format(http.TimeFormat)
	if retryAfter("3") != 3*time.Second || retryAfter(date) < time.Hour || retryAfter("") > 0 || retryAfter("-1") > 0 {
		t.Error(retryAfter("3"), retryAfter(date), retryAfter(""), retryAfter("-1"))
	}
}
