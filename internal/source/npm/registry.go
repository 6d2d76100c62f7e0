package npm

import (
	"net/http"
	"sync"

	"golang.org/x/sync/semaphore"

	"sdklog/internal/history/cache"
	"sdklog/internal/source"
)

// Options configure a [Registry].
type Options struct {
	Registry string // from a flag or site.toml; if empty, npm's configuration decides
	Offline  bool   // answer from the cache alone
	Dir      string // where the search for the project's .npmrc starts
	Timing   Timing
}

// A Registry is the [source.Source] that downloads. Each package comes from the registry of its scope.
// It remembers failures, so each build needs a new one.
type Registry struct {
	cache    *cache.Cache
	options  Options
	settings settings

	// Starting npm is slow, so these ask it only when needed, and once.
	npmRegistry, publicHost func() string

	slots      *semaphore.Weighted
	hosts      sync.Map                         // host → *health
	transports once[[2]string, *http.Transport] // by client certificate and key
	relisted   once[string, *source.Listing]
	fetched    once[source.Version, string]
}

// NewRegistry reads npm's configuration. It starts no program and makes no request.
func NewRegistry(c *cache.Cache, o Options) (*Registry, error) {
	if o.Registry != "" {
		if err := ValidRegistry(o.Registry); err != nil {
			return nil, err
		}
	}
	s, err := loadSettings(o.Dir)
	if err != nil {
		return nil, err
	}
	o.Timing = o.Timing.withDefaults(s)
	return &Registry{
		cache: c, options: o, settings: s,
		npmRegistry: sync.OnceValue(func() string { return defaultRegistry(c, o.Dir) }),
		publicHost:  sync.OnceValue(askPublicHost),
		slots:       semaphore.NewWeighted(maxDownloads),
	}, nil
}

// Remote implements [source.Source].
func (r *Registry) Remote() bool { return true }

// npmAnswerKey holds the ID of the registry that npm named last, so that an offline run needs no npm.
var npmAnswerKey = cache.KeyOf("registry that npm names")

// ID implements [source.Source].
func (r *Registry) ID(name string) string {
	if r.options.Offline && r.configured(name) == "" {
		if id, ok := r.cache.Get(cache.Results, npmAnswerKey); ok {
			return string(id)
		}
	}
	var address string
	if registry, err := r.registryOf(name); err == nil { // List reports the error
		address = below(registry, "")
	}
	return string(cache.KeyOf("registry", address))
}

func (r *Registry) rememberNpmAnswer(name string) error {
	if r.configured(name) != "" {
		return nil
	}
	return cache.Optional(r.cache.Put(cache.Results, npmAnswerKey, []byte(r.ID(name))))
}

// Keys implements [source.Source].
func (r *Registry) Keys(name string) []cache.Key {
	return []cache.Key{r.listingKey(name), npmAnswerKey}
}

func (r *Registry) listingKey(name string) cache.Key {
	return cache.KeyOf("listing 1", r.ID(name), name)
}
