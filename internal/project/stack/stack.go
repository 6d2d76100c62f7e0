// Package stack reads the resource types from a `pulumi stack export`. Nothing else in it is
// decoded, since inputs and outputs may be secret.
package stack

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"sdklog/internal/plain"
)

// MaxSize is the limit on an export.
const MaxSize = 512 << 20

type deployment struct {
	Resources []struct{ Type string }
}

// Tokens returns the type of every resource, and of the provider of each. It also accepts a
// backend's own state file.
func Tokens(r io.Reader) (map[string]bool, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err == nil && len(data) > MaxSize {
		err = errors.New("it is over the limit of 512 MiB")
	}
	if err == nil {
		data, err = plain.Decode(data)
	}
	if err != nil {
		return nil, err
	}
	var export struct {
		Deployment *deployment
		Checkpoint *struct{ Latest deployment }
	}
	const want = "it is not the JSON that `pulumi stack export` writes"
	if err := json.Unmarshal(data, &export); err != nil {
		// The decoder's own message may quote the file.
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s: invalid JSON on line %d", want, 1+strings.Count(string(data[:syntax.Offset]), "\n"))
		}
		return nil, errors.New(want)
	}
	if export.Checkpoint != nil {
		export.Deployment = &export.Checkpoint.Latest
	}
	if export.Deployment == nil {
		return nil, errors.New(want + `: it has no "deployment"`)
	}
	tokens := map[string]bool{}
	for i, resource := range export.Deployment.Resources {
		provider, _, ok := strings.Cut(resource.Type, ":")
		if !ok {
			return nil, fmt.Errorf(`%s: resource %d has no valid "type"`, want, i+1)
		}
		tokens[resource.Type], tokens["pulumi:providers:"+provider] = true, true
	}
	return tokens, nil
}
