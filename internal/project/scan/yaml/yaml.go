// Package yaml scans Pulumi's YAML: programs, and the settings of stacks.
//
// YAML has no imports, so each type token stands for one: a resource of the type shop:store:Widget
// becomes a call of the import "shop:store:Widget", with its name and properties as arguments.
package yaml

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/yamlmap"
)

type expr = program.Expr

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
	for _, component := range yamlmap.Entries(yamlmap.Get(root, "components")) {
		c.OpenBlock()
		c.program(component.Value)
		c.Close()
	}
	return c.Finish(), nil
}

// ScanSettings reads the providers' settings in Pulumi.<stack>.yaml or Pulumi.yaml. `shop:zone: a` is
// taken for a program that makes the provider of shop with the input zone.
func ScanSettings(name, src string) (*program.File, error) {
	c, root, err := parse(name, src, program.Settings)
	if err != nil {
		return nil, err
	}
	providers := map[string]*expr{}
	for _, setting := range yamlmap.Entries(yamlmap.Get(root, "config")) {
		provider, key, hasProvider := strings.Cut(setting.Key.Value, ":")
		if !hasProvider {
			continue
		}
		c.Line = int32(setting.Key.Line)
		if providers[provider] == nil {
			providers[provider] = c.New(program.Object)
			class := c.Named(program.Import, stack.ProviderPrefix+provider, nil)
			c.On(program.Call, class, c.New(program.Text), providers[provider])
		}
		field := c.Named(program.Field, strings.TrimPrefix(key, "config:"), nil)
		field.Of = c.setting(setting.Value)
		providers[provider].Add(field)
	}
	return c.Finish(), nil
}

// setting converts a value of the configuration, which Pulumi.yaml wraps in {value: …}. An object
// may also be given as JSON in a string.
func (c *converter) setting(node *yaml.Node) *expr {
	if wrapped := yamlmap.Get(node, "value"); wrapped != nil {
		node = wrapped
	}
	inner := parseJSON(node.Value)
	if inner == nil {
		return c.value(node)
	}
	first := len(c.File.Exprs)
	value := c.value(inner)
	for _, e := range c.File.Exprs[first:] {
		e.Line = int32(node.Line) // and not the line within the string
	}
	return value
}

// parseJSON returns the object or list that a text spells, or nil.
func parseJSON(text string) *yaml.Node {
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return nil
	}
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err != nil || len(document.Content) == 0 {
		return nil
	}
	return document.Content[0]
}

func (c *converter) program(root *yaml.Node) {
	for _, variable := range yamlmap.Entries(yamlmap.Get(root, "variables")) {
		c.Declare(variable.Key.Value).Add(c.value(variable.Value))
	}
	for _, resource := range yamlmap.Entries(yamlmap.Get(root, "resources")) {
		c.Declare(resource.Key.Value).Add(c.resource(resource.Value))
	}
	c.value(yamlmap.Get(root, "outputs"))
}

func (c *converter) resource(node *yaml.Node) *expr {
	token := yamlmap.Get(node, "type")
	if token == nil {
		return c.New(program.Unknown)
	}
	c.value(yamlmap.Get(node, "options")) // for the references in it
	properties := c.value(yamlmap.Get(node, "properties"))
	c.Line = int32(token.Line)
	class := c.Named(program.Import, token.Value, nil)
	lookup := yamlmap.Get(node, "get")
	if lookup == nil {
		return c.On(program.Call, class, c.New(program.Text), properties)
	}
	call := c.On(program.Call, c.Named(program.Member, "get", class), c.New(program.Text))
	call.Add(c.value(yamlmap.Get(lookup, "id")), c.value(yamlmap.Get(lookup, "state")))
	return call
}
