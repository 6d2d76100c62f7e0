package npm

import (
	"fmt"
	"net/url"
	"sync"
	"time"
)

// health records whether a host seems to be down, so that not every tarball waits out all its retries.
// When one request runs out of tries, the cause may be just that file. So later requests are still
// sent, with fewer tries, until they have taken [Timing.Patience] in all. Any answer resets this.
type health struct {
	mu         sync.Mutex
	lastAnswer time.Time
	down       error         // why the last request was given up
	wasted     time.Duration // spent on brief tries since
}

func (r *Registry) healthOf(address string) *health {
	var host string
	if u, err := url.Parse(address); err == nil {
		host = u.Host
	}
	h, _ := r.hosts.LoadOrStore(host, new(health))
	return h.(*health)
}

// status returns an error if the host is no longer worth trying at all.
func (h *health) status(patience time.Duration) (down bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.wasted >= patience {
		return true, fmt.Errorf("not tried, because %w", h.down)
	}
	return h.down != nil, nil
}

func (h *health) failed(err error, began time.Time, wasDown bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lastAnswer.After(began) { // it answered another request meanwhile, so it is up
		return
	}
	h.down = err
	if wasDown {
		h.wasted += time.Since(began)
	}
}

func (h *health) answered() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastAnswer = time.Now()
	h.down = nil
	h.wasted = 0
}
