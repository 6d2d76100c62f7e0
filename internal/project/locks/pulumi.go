package locks

import (
	"cmp"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/project/stack"
	"sdklog/internal/project/yamlmap"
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

var projectFiles = []string{"Pulumi.yaml", "Pulumi.yml", "Pulumi.json"}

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
	return cmp.Or(f.Runtime.Value, yamlmap.Text(&f.Runtime, "name"))
}

// readPulumiYAML reads a program in YAML. Each provider that it uses is a dependency.
func readPulumiYAML(p project, folder string) ([]Dependency, bool, error) {
	file, err := p.readPulumiFile(folder, projectFiles...)
	if err != nil {
		return nil, true, err
	}
	main, err := p.readPulumiFile(path.Join(folder, file.Main), "Main.yaml", "Main.json")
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
	for _, entry := range yamlmap.Entries(&f.Packages) { // "aws@6.1.0", or {source: aws, version: 6.1.0}
		source, version, _ := strings.Cut(entry.Value.Value, "@")
		source = cmp.Or(source, yamlmap.Text(entry.Value, "source"))
		version = cmp.Or(version, yamlmap.Text(entry.Value, "version"))
		add(entry.Key.Value, version, source)
	}
	for _, plugin := range f.Plugins.Providers {
		if plugin.Version != "" {
			add(plugin.Name, plugin.Version, "")
		}
	}
	use := func(token string, options *yaml.Node) {
		if strings.Contains(token, ":") {
			add(stack.ProviderOf(token), yamlmap.Text(options, "version"), "")
		}
	}
	for _, resource := range yamlmap.Entries(&f.Resources) {
		use(yamlmap.Text(resource.Value, "type"), yamlmap.Get(resource.Value, "options"))
	}
	for _, section := range []*yaml.Node{&f.Resources, &f.Variables, &f.Outputs} {
		findCalls(section, use)
	}
	return list
}

// findCalls finds "fn::invoke: {function: aws:ec2:getAmi}", and its short form "fn::aws:ec2:getAmi".
func findCalls(node *yaml.Node, use func(token string, options *yaml.Node)) {
	for _, entry := range yamlmap.Entries(node) {
		if strings.EqualFold(entry.Key.Value, "fn::invoke") {
			use(yamlmap.Text(entry.Value, "function"), yamlmap.Get(entry.Value, "options"))
		} else if token, ok := strings.CutPrefix(entry.Key.Value, "fn::"); ok {
			use(token, nil)
		}
	}
	for _, child := range node.Content {
		findCalls(child, use)
	}
}
