package accept_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/accept"
	"sdklog/internal/rules"
)

func read(t *testing.T, text string) (*accept.List, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("ok.txt", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return accept.ReadFile("ok.txt")
}

func change(name, path string, verb apidiff.Verb) rules.Change {
	return rules.Change{Delta: &apidiff.Delta{Place: apidiff.Place{ID: api.ID{Name: name}, Path: path}}, Fact: apidiff.Fact{Verb: verb}}
}

func TestAccepts(t *testing.T) {
	changes := []rules.Change{
		change("yard.Crate", "", apidiff.Deprecated),
		change("yard.Crate", "size", apidiff.Removed),
		change("yard.Crate", `tags."a b#c"`, apidiff.Removed),
		change("yard.Pallet", "", apidiff.Removed),
	}
	for text, want := range map[string][]int{
		"yard.Crate size removed":                                  {1},
		"\ufeff# Reviewed.\r\n\r\n yard.Crate\tsize Removed #\r\n": {1},
		"acme.yard.Crate size removed":                             {1},
		"other.yard.Crate size removed":                            nil,
		"yard.crate size removed":                                  nil,
		"yard.Crate removed":                                       nil,
		"yard.Crate *":                                             {0},
		"yard.Crate * removed":                                     {1, 2},
		"yard.* removed":                                           {3},
		"* * *":                                                    {0, 1, 2, 3},
		accept.Line(changes[0]) + "\n" + accept.Line(changes[2]): {0, 2},
	} {
		list, err := read(t, text)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for i, c := range changes {
			if list.Accepts("@pulumi/acme", c) {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q accepts %v, want %v", text, got, want)
		}
		if unused := list.Unused(); (unused != nil) != (want == nil) {
			t.Errorf("%q has the warnings %q", text, unused)
		}
	}
}

func TestLineWithOneWord(t *testing.T) {
	_, err := read(t, "# Reviewed.\nyard.Crate\n")
	if err == nil || !strings.Contains(err.Error(), "ok.txt:2: want NAME [PATH] CHANGE") {
		t.Errorf("got %v", err)
	}
}
