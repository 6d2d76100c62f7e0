// Package yaml scans Pulumi's YAML: programs, and the settings of stacks.
//
// YAML has no imports, so each type token stands for one: a resource of the type shop:store:Widget
// becomes a call of the import "shop:store:Widget", with its name and properties as arguments.
package yaml

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/project/program"
)

type expr = program.Expr

// providerPrefix starts the type of a provider: pulumi:providers:shop.
const providerPrefix = "pulumi:providers:"

type converter struct {
	*program.Builder
	anchored map[*yaml.Node]*expr // converted once, however many aliases refer to them
}

func parse(name, src string, language program.Language) (*converter, *yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(src), &document); err != nil {
		return nil, nil, err
	}
	c := &converter{Builder: program.NewBuilder(name, language), anchored: map[*yaml.Node]*expr{}}
	if len(document.Content) == 0 {
		return c, &document, nil
	}
	return c, document.Content[0], nil
}

// Scan reads a program: Pulumi.yaml or Main.yaml.
func Scan(name, src string) (*program.File, error) {
	c, root, err := parse(name, src, program.YAML)
	if err != nil {
		return nil, err
	}
	c.program(root)
	for _, component := range pairs(get(root, "components")) {
		c.OpenBlock()
		c.program(component.value)
		c.Close()
	}
	return c.Finish(), nil
}

// ScanSettings reads the providers' settings in Pulumi.<stack>.yaml or Pulumi.yaml.
func ScanSettings(name, src string) (*program.File, error) {
	c, root, err := parse(name, src, program.Settings)
	if err != nil {
		return nil, err
	}
	providers := map[string]*expr{}
	for _, setting := range pairs(get(root, "config")) {
		provider, key, hasProvider := strings.Cut(setting.key.Value, ":")
		if !hasProvider {
			continue
		}
		c.Line = int32(setting.key.Line)
		if providers[provider] == nil {
			providers[provider] = c.New(program.Object)
			c.On(program.Call, c.Named(program.Import, providerPrefix+provider, nil), c.New(program.Text), providers[provider])
		}
		field := c.Named(program.Field, strings.TrimPrefix(key, "config:"), nil)
		field.Of = c.setting(setting.value)
		providers[provider].Add(field)
	}
	return c.Finish(), nil
}

// setting converts a value of the configuration, which Pulumi.yaml wraps in {value: …}. An object
// may also be given as JSON in a string.
func (c *converter) setting(node *yaml.Node) *expr {
	if wrapped := get(node, "value"); wrapped != nil {
		node = wrapped
	}
	var inner yaml.Node
	isJSON := strings.HasPrefix(node.Value, "{") || strings.HasPrefix(node.Value, "[")
	if !isJSON || yaml.Unmarshal([]byte(node.Value), &inner) != nil || len(inner.Content) == 0 {
		return c.value(node)
	}
	first := len(c.File.Exprs)
	value := c.value(inner.Content[0])
	for _, e := range c.File.Exprs[first:] {
		e.Line = int32(node.Line)
	}
	return value
}

type pair struct{ key, value *yaml.Node }

// pairs returns the entries of a mapping, and none for any other node or for nil.
func pairs(node *yaml.Node) []pair {
	if node != nil && node.Alias != nil {
		node = node.Alias
	}
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	var all []pair
	for i := 0; i+1 < len(node.Content); i += 2 {
		all = append(all, pair{node.Content[i], node.Content[i+1]})
	}
	return all
}

// get returns the value under a key, or nil. It also looks in a mapping that << merges in.
func get(node *yaml.Node, key string) *yaml.Node {
	entries := pairs(node)
	for _, entry := range entries {
		if entry.key.Value == "<<" {
			entries = append(entries, pairs(entry.value)...)
		}
	}
	for _, entry := range entries {
		if strings.EqualFold(entry.key.Value, key) {
			return entry.value
		}
	}
	return nil
}

func (c *converter) program(root *yaml.Node) {
	for _, variable := range pairs(get(root, "variables")) {
		c.Declare(variable.key.Value).Add(c.value(variable.value))
	}
	for _, resource := range pairs(get(root, "resources")) {
		c.Declare(resource.key.Value).Add(c.resource(resource.value))
	}
	c.value(get(root, "outputs"))
}

func (c *converter) resource(node *yaml.Node) *expr {
	token := get(node, "type")
	if token == nil {
		return c.New(program.Unknown)
	}
	c.value(get(node, "options"))
	properties := c.value(get(node, "properties"))
	c.Line = int32(token.Line)
	class := c.Named(program.Import, token.Value, nil)
	lookup := get(node, "get")
	if lookup == nil {
		return c.On(program.Call, class, c.New(program.Text), properties)
	}
	call := c.On(program.Call, c.Named(program.Member, "get", class), c.New(program.Text))
	call.Add(c.value(get(lookup, "id")), c.value(get(lookup, "state")))
	return call
}
