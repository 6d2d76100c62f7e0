// Package golang scans Go, by way of go/parser. It needs no type information, so it loads no dependency.
package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"strconv"
	"strings"

	"sdklog/internal/project/program"
)

type expr = program.Expr

type converter struct {
	*program.Builder
	lines     *token.File
	result    *expr            // of the function being read
	wholesale []*expr          // the packages whose names it uses bare: its own, and those imported as .
	imports   map[string]*expr // by the name that the file gives them
}

// Scan reads one file.
func Scan(name, src string) (*program.File, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, name, src, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, &program.SyntaxError{Line: list[0].Pos.Line, Message: list[0].Msg}
	}
	if err != nil {
		return nil, err
	}
	c := &converter{Builder: program.NewBuilder(name, program.Go), lines: files.File(tree.Pos())}
	c.result = c.New(program.Variable)
	c.wholesale = []*expr{c.Named(program.Import, program.OwnPackage, nil)}
	c.imports = map[string]*expr{}
	for _, spec := range tree.Imports {
		c.importSpec(spec)
	}
	for _, declaration := range tree.Decls {
		ast.Inspect(declaration, c.statement)
	}
	c.ExportAll()
	return c.Finish(c.wholesale...), nil
}

// at sets the line of the expressions that are made next.
func (c *converter) at(pos token.Pos) { c.Line = int32(c.lines.PositionFor(pos, false).Line) }

var majorVersion = regexp.MustCompile(`^v\d+$`)

func (c *converter) importSpec(spec *ast.ImportSpec) {
	c.at(spec.Path.Pos())
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	module := c.Named(program.Import, importPath, nil)
	switch {
	case spec.Name == nil:
		// The name of "shop/v2" is shop if that is a major version, and v2 if it is a folder.
		name := path.Base(importPath)
		c.imports[strings.ReplaceAll(name, "-", "")] = module
		if majorVersion.MatchString(name) {
			c.imports[path.Base(path.Dir(importPath))] = module
		}
	case spec.Name.Name == ".":
		c.wholesale = append(c.wholesale, module)
	default:
		c.imports[spec.Name.Name] = module
	}
}

// statement converts a node for ast.Inspect, and reports whether its children are still to be converted.
func (c *converter) statement(node ast.Node) bool {
	switch n := node.(type) {
	case ast.Expr:
		c.value(n)
	case *ast.ExprStmt:
		c.value(n.X).Discarded = true
	case *ast.ImportSpec: // read already
	case *ast.FuncDecl:
		c.declareFunction(n)
	case *ast.TypeSpec:
		c.Declare(n.Name.Name).Add(c.declaredType(n.Type))
	case *ast.ValueSpec:
		c.declareValues(n)
	case *ast.AssignStmt:
		c.assign(n)
	case *ast.ReturnStmt:
		for i, result := range n.Results {
			value := c.value(result)
			if i == 0 { // the others are errors and the like
				c.result.Add(value)
			}
		}
	case *ast.RangeStmt:
		c.loop(n)
	case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.CaseClause:
		c.OpenBlock()
		c.children(n)
		c.Close()
	default:
		return true
	}
	return false
}

// children converts all that is inside a node.
func (c *converter) children(node ast.Node) {
	ast.Inspect(node, func(inner ast.Node) bool {
		if inner == node {
			return true
		}
		return c.statement(inner)
	})
}

func (c *converter) declareValues(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		variable := c.Declare(name.Name)
		if i < len(spec.Values) {
			variable.Add(c.value(spec.Values[i]))
		}
		if spec.Type != nil {
			variable.Add(c.declaredType(spec.Type))
		}
	}
}

// assign follows only the first result of `a, err := f()`.
func (c *converter) assign(n *ast.AssignStmt) {
	for i, left := range n.Lhs {
		value := c.New(program.Unknown)
		if i < len(n.Rhs) {
			value = c.value(n.Rhs[i])
		}
		c.Assign(c.target(left, n.Tok), value)
	}
}

func (c *converter) target(left ast.Expr, operator token.Token) *expr {
	name, isName := left.(*ast.Ident)
	switch {
	case isName && name.Name == "_":
		return c.New(program.Variable)
	case isName && operator == token.DEFINE:
		return c.Declare(name.Name)
	}
	return c.value(left)
}

func (c *converter) loop(n *ast.RangeStmt) {
	item := c.On(program.Item, c.value(n.X))
	c.OpenBlock()
	if n.Key != nil {
		c.Assign(c.target(n.Key, n.Tok), c.New(program.Unknown))
	}
	if n.Value != nil {
		c.Assign(c.target(n.Value, n.Tok), item)
	}
	c.statement(n.Body)
	c.Close()
}

func (c *converter) declareFunction(n *ast.FuncDecl) {
	if n.Recv == nil || len(n.Recv.List) == 0 {
		c.Declare(n.Name.Name).Add(c.function(n.Type, n.Body))
		return
	}
	c.OpenBlock()
	c.parameters(n.Recv)
	method := c.Named(program.Member, n.Name.Name, c.declaredType(n.Recv.List[0].Type))
	c.Assign(method, c.function(n.Type, n.Body))
	c.Close()
}

func (c *converter) function(signature *ast.FuncType, body *ast.BlockStmt) *expr {
	function := c.On(program.Function, c.New(program.Variable))
	outerResult := c.result
	c.result = function.Of
	c.OpenFunction()
	function.Parts = c.parameters(signature.Params)
	results := c.parameters(signature.Results)
	if len(results) > 0 {
		function.Of.Add(results[0])
	}
	if body != nil {
		c.children(body)
	}
	c.Close()
	c.result = outerResult
	return function
}

func (c *converter) parameters(list *ast.FieldList) []*expr {
	if list == nil {
		return nil
	}
	var variables []*expr
	for _, field := range list.List {
		declaredType := c.declaredType(field.Type)
		if len(field.Names) == 0 {
			variables = append(variables, c.New(program.Variable, declaredType))
		}
		for _, name := range field.Names {
			variable := c.Declare(name.Name)
			variable.Add(declaredType)
			variables = append(variables, variable)
		}
	}
	return variables
}
