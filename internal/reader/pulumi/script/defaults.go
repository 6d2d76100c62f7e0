package script

import (
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/lex"
)

const defaultsSuffix = "ProvideDefaults"

// nestedDefaults reads `ruleArgsProvideDefaults(val) { return { ...val, mode: (val.mode) ?? "fast" }; }`.
func (r *reader) nestedDefaults() {
	names := make([]string, len(r.namespaces))
	for i, ns := range r.namespaces {
		names[i] = ns.name
	}
	namespace := strings.Join(names, ".")
	defaults := map[string]string{}
	if r.Defaults[namespace] == nil {
		r.Defaults[namespace] = map[string]map[string]string{}
	}
	r.Defaults[namespace][strings.ToLower(strings.TrimSuffix(r.Text, defaultsSuffix))] = defaults

	outside := r.depth
	for r.Kind != lex.EOF && (r.Text != "}" || r.depth > outside+1) {
		key := r.Value()
		opensEntry := r.before[0] == "," || r.before[0] == "{"
		r.next()
		if opensEntry && r.eat(":") {
			if fallback, _ := r.value(); fallback != "" {
				defaults[key] = fallback
				r.mark(api.DefaultClaim, key)
			}
		}
	}
}

// value reads the expression that gives a property its value. It returns the default, spelt the
// same way whichever compiler wrote it, and whether the value is made secret. It knows
//
//	(args?.mode) ?? "fast"
//	(_a = (args ? args.mode : undefined)) !== null && _a !== void 0 ? _a : "fast"
//	(args ? args.zone : undefined) || (utilities.getEnv("ZONE") || "north")
func (r *reader) value() (fallback string, secret bool) {
	var choices []string
	for outside := r.depth; !r.endsExpression(outside); {
		switch {
		case r.Text == "secret" && r.before[0] == "." && r.before[1] != "args" && r.before[1] != "?" && r.before[1] != "state":
			r.next()
			secret = secret || r.Text == "("
		case r.startsFallback():
			if choices == nil {
				choices = r.choices()
			}
		default:
			r.next()
		}
	}
	return strings.Join(choices, " or "), secret
}

func (r *reader) endsExpression(outside int) bool {
	return r.Kind == lex.EOF || r.depth <= outside && (r.Text == ";" || r.Text == "," || r.Depth() < 0)
}

// startsFallback takes an operator that leads to a fallback value, if one is next.
func (r *reader) startsFallback() bool {
	switch r.Text {
	case "??":
	case "||":
		if r.before[0] == "null" { // args === null || args === void 0 ? … is a compiled args?.x
			return false
		}
	case "void":
		if r.before[0] != "!==" || !r.eat("void", "0", "?") {
			return false
		}
		r.next()
	default:
		return false
	}
	r.next()
	return true
}

// choices reads a fallback: environment variables, then perhaps a constant.
func (r *reader) choices() (choices []string) {
	envDepth := -1
	for outside := r.depth; !r.endsExpression(outside); {
		if r.depth <= envDepth && r.Text != "(" {
			envDepth = -1
		}
		switch {
		case r.startsFallback():
			continue
		case strings.HasPrefix(r.Text, "getEnv"):
			envDepth = r.depth
		case r.Kind == lex.String && envDepth >= 0:
			choices = append(choices, "$"+r.Value())
		case r.Kind == lex.String:
			choices = append(choices, strconv.Quote(r.Value()))
		case r.Kind == lex.Number && r.before[0] == "-":
			choices = append(choices, "-"+r.Text)
		case r.Kind == lex.Number && r.before[0] != "void", r.Text == "true", r.Text == "false":
			choices = append(choices, r.Text)
		case r.Text == "[" || r.Text == "{":
			choices = append(choices, r.group())
			continue
		}
		r.next()
	}
	return choices
}

// group returns an array or object literal without its spacing.
func (r *reader) group() string {
	var text strings.Builder
	for outside := r.depth; r.Kind != lex.EOF; {
		text.WriteString(r.Text)
		r.next()
		if r.depth <= outside {
			break
		}
	}
	return text.String()
}
