package npm

import (
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sdklog/internal/history/cache"
)

// defaultRegistry asks npm for its registry, when no setting names one. Starting npm takes longer than a
// whole cached check, so the answer is kept until npm's own script changes. A version manager's shim has
// no such script beside it, and is asked every time: it may start another npm, with other settings.
func defaultRegistry(c *cache.Cache, dir string) string {
	script := filepath.Join(installedIn("npm"), "npm-cli.js")
	file, err := os.Stat(script)
	if err != nil || !filepath.IsAbs(script) {
		return askNpm(dir, nil)
	}
	key := cache.KeyOf("default registry", script, file.ModTime().UTC().String())
	if answer, ok := c.Get(cache.Listings, key); ok {
		return string(answer)
	}
	answer := askNpm(dir, nil)
	if u, err := parseRegistry(answer); err == nil && u.User == nil {
		_ = c.Put(cache.Listings, key, []byte(answer)) // without it, npm is only asked again
	}
	return answer
}

// askNpm returns the registry that npm names, or "". A nil env is the process's own.
func askNpm(dir string, env []string, flags ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	args := append([]string{"config", "get", "registry", "--no-workspaces", "--no-update-notifier"}, flags...)
	cmd := exec.CommandContext(ctx, "npm", args...)
	cmd.Dir = dir
	cmd.Env = env
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	answer := strings.TrimSpace(string(out))
	if err != nil || answer == "undefined" {
		return ""
	}
	return answer
}

// askPublicHost learns the public registry's host: it is what npm names when given no configuration.
func askPublicHost() string {
	absent := filepath.Join(os.TempDir(), rand.Text())
	env := slices.DeleteFunc(os.Environ(), isSetting)
	answer := askNpm("", env, "--global", "--userconfig="+absent+"-user", "--globalconfig="+absent+"-global")
	u, err := parseRegistry(answer)
	if err != nil {
		return ""
	}
	return u.Host
}
