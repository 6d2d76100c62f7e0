package stack

import "io"

// Tokens returns the type of every resource.
func Tokens(r io.Reader) (map[string]bool, error) {
	s, err := Read(r)
	if err != nil {
		return nil, err
	}
	tokens := map[string]bool{}
	for _, r := range s.Resources {
		tokens[r.Type] = true
	}
	return tokens, nil
}
