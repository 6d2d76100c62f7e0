package uses

import (
	"strings"

	"sdklog/internal/api/match"
	"sdklog/internal/project/program"
)

// A convention says how values pass through a built-in function of a language or of a framework, whose
// code is not in the project: list.map(f) gives the items of list to f, and makes a list of its results.
type convention func(s *solver, call *program.Expr)

// methods has the conventions for methods of any value, by folded name.
var methods = table(
	row{"apply applyt then", awaitReceiver},
	row{"map flatmap", mapItems},
	row{"foreach some every", visitItems},
	row{"filter sort tosorted", keepItems},
	row{"find findlast pop shift at", pickItem},
	row{"slice reverse flat copy catch finally", sameAsReceiver},
	row{"push unshift append", storeItems},
	row{"extend update", storeAll},
	row{"get", lookUp},
	row{"set setdefault", storeEntry},
	row{"values", listValues},
	row{"items entries", listPairs},
	row{"tostring join format replace trim strip lower upper tolowercase touppercase substring", makeText},
)

// functions has the conventions for the functions of a language or a framework.
var functions = table(
	row{"output secret unsecret frominput tooutput tosecret resolve freeze structuredclone deepcopy", sameAsArgument},
	row{"list tuple sorted reversed from strings tostringarray tostringmap", sameAsArgument},
	row{"string stringptr int intptr float64 float64ptr bool boolptr number any", sameAsArgument},
	row{"all", gather},
	row{"assign", merge},
	row{"enumerate zip", listPairs},
	row{"interpolate concat stringify jsonstringify dumps jsondumps sprintf str readfilesync", makeText},
	row{"getsecret require requiresecret getstack getproject getenv", makeText},
)

type row struct {
	names  string
	follow convention
}

func table(rows ...row) map[string]convention {
	byName := map[string]convention{}
	for _, r := range rows {
		for name := range strings.FieldsSeq(r.names) {
			byName[name] = r.follow
		}
	}
	return byName
}

func methodConvention(call *program.Expr) convention {
	if call.Of.Op != program.Member {
		return nil
	}
	return methods[match.Fold(call.Of.Name)]
}

// conventionOf returns the convention for calling something that is not the project's own, or nil.
func conventionOf(call *program.Expr, callee value) convention {
	if callee.is(program.Function) || callee.isWanted() {
		return nil
	}
	if follow := methodConvention(call); follow != nil {
		return follow
	}
	if callee.chain == nil {
		return nil
	}
	return functions[match.Fold(callee.chain.Name)]
}

// isSink reports whether a call is known by its name to give none of its arguments back to the program.
func isSink(call *program.Expr) bool {
	switch match.Fold(call.Of.Name) {
	case "export", "registeroutputs", "registerresourceoutputs", "log", "print", "println",
		"resourceoptions", "invokeoptions", "parent", "provider", "providers", "dependson":
		return true
	}
	return false
}

// isConventional reports whether a name is that of a conventional function, or of something that has one.
func isConventional(name string) bool {
	switch name {
	case "Object", "Array", "Promise", "JSON", "Output", "Config", "New", "default":
		return true
	}
	return functions[match.Fold(name)] != nil
}

// leadsToConvention reports whether a step along a chain that starts at a standard module may still end at a
// conventional function, as each step of `new pulumi.Config().require` does.
func leadsToConvention(parent *Chain, step program.Op, name string) bool {
	if step != program.Member {
		return parent.Name == "Config" || parent.Name == "New"
	}
	// No such function lies more than two members deep, as pulumi.Output.all does.
	isTooDeep := parent.Step == program.Member && parent.length > 1
	return isConventional(name) && !isTooDeep
}

// isStandard reports whether a module is part of a language or of a framework's core.
func isStandard(module string) bool {
	switch strings.TrimPrefix(module, "node:") {
	case "", "@pulumi/pulumi", "pulumi", "json", "copy", "fmt", "fs", "os", "github.com/aws/jsii-runtime-go":
		return true
	}
	return strings.HasPrefix(module, "github.com/pulumi/pulumi/")
}
