package locks

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/project/stack"
)

// A pulumiFile is Pulumi.yaml, or the Main.yaml beside it. Most of its fields have several forms.
type pulumiFile struct {
	Runtime  yaml.Node
	Main     string
	Packages yaml.Node
	Plugins  struct {
		Providers []struct{ Name, Version, Path string }
	}
	Resources yaml.Node
	Variables yaml.Node
	Outputs   yaml.Node

	name string
}

var projectFiles = []string{"Pulumi.yaml", "Pulumi.yml"}

// readPulumiFile reads the first of the names that exists. If none does, the result is empty.
func (p project) readPulumiFile(folder string, names ...string) (*pulumiFile, error) {
	for _, name := range names {
		file := &pulumiFile{name: p.shown(path.Join(folder, name))}
		found, err := p.parse(path.Join(folder, name), func(text []byte) error { return yaml.Unmarshal(text, file) })
		if found {
			return file, err
		}
	}
	return &pulumiFile{}, nil
}

// runtime returns the language of the project, from "runtime: go" or "runtime: {name: go}".
func (f *pulumiFile) runtime() string {
	return cmp.Or(f.Runtime.Value, field(&f.Runtime, "name").Value)
}

// readPulumiYAML reads a program in YAML. Each provider that it uses is a dependency.
func readPulumiYAML(p project, folder string) ([]Dependency, bool, error) {
	file, err := p.readPulumiFile(folder, projectFiles...)
	if err != nil {
		return nil, true, err
	}
	main, err := p.readPulumiFile(path.Join(folder, file.Main), "Main.yaml")
	return append(file.dependencies(), main.dependencies()...), true, err
}

func (f *pulumiFile) dependencies() []Dependency {
	var list []Dependency
	add := func(provider, version, source string) {
		d := Dependency{Package: FromProvider(provider), Name: provider, File: f.name, Version: exact(version), Library: true}
		switch {
		case source != "" && source != provider:
			d = Dependency{Package: d.Package, Name: provider, File: f.name, Wanted: source, Library: true, Elsewhere: true}
		case d.Version == "":
			d.Wanted = version
		}
		if d.Package != "" {
			list = append(list, d)
		}
	}
	for name, entry := range fields(&f.Packages) {
		source, version, _ := strings.Cut(entry.Value, "@")
		add(name, cmp.Or(version, field(entry, "version").Value), cmp.Or(source, field(entry, "source").Value))
	}
	for _, plugin := range f.Plugins.Providers {
		if plugin.Version != "" {
			add(plugin.Name, plugin.Version, "")
		}
	}
	use := func(token string, options *yaml.Node) {
		if strings.Contains(token, ":") {
			add(stack.ProviderOf(token), field(options, "version").Value, "")
		}
	}
	for _, resource := range fields(&f.Resources) {
		use(field(resource, "type").Value, field(resource, "options"))
	}
	for _, section := range []*yaml.Node{&f.Resources, &f.Variables, &f.Outputs} {
		findCalls(section, use)
	}
	return list
}

// findCalls finds "fn::invoke: {function: aws:ec2:getAmi}", and its short form "fn::aws:ec2:getAmi".
func findCalls(node *yaml.Node, use func(token string, options *yaml.Node)) {
	for key, value := range fields(node) {
		if strings.EqualFold(key, "fn::invoke") {
			use(field(value, "function").Value, field(value, "options"))
		} else if token, ok := strings.CutPrefix(key, "fn::"); ok {
			use(token, &yaml.Node{})
		}
	}
	for _, child := range node.Content {
		findCalls(child, use)
	}
}

// fields yields the entries of a mapping, and nothing for any other node.
func fields(node *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			value := node.Content[i+1]
			if value.Kind == yaml.AliasNode {
				value = value.Alias
			}
			if !yield(node.Content[i].Value, value) {
				return
			}
		}
	}
}

// field returns the value under a key, or an empty node.
func field(node *yaml.Node, name string) *yaml.Node {
	for key, value := range fields(node) {
		if key == name {
			return value
		}
	}
	return &yaml.Node{}
}
