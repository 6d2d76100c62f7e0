package report

import (
	"bytes"

	"sdklog/internal/project/findings"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/verdict"
	"sdklog/internal/rules"
)

type checkDocument struct {
	Format   int              `json:"format"`
	Packages []checkedPackage `json:"packages"`
	Problems []checkProblem   `json:"problems,omitempty"`
	Remarks  []string         `json:"remarks,omitempty"`
	ToAccept []string         `json:"toAccept,omitempty"`
}

type checkedPackage struct {
	Package   string         `json:"package"`
	From      string         `json:"from"`
	To        string         `json:"to"`
	Findings  []finding      `json:"findings"`
	Elsewhere map[string]int `json:"elsewhere"`
	Unused    bool           `json:"unused,omitempty"`
	Cautions  []string       `json:"cautions,omitempty"`
	Notes     []Note         `json:"notes,omitempty"`
}

type finding struct {
	change
	Certainty string       `json:"certainty"`
	Uses      []findingUse `json:"uses"`
	Since     string       `json:"since,omitempty"`
}

type findingUse struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	URN  string `json:"urn,omitempty"`
}

type checkProblem struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// CheckJSON writes the outcome of a check in the format that docs/check.md describes.
func CheckJSON(out *bytes.Buffer, r *verdict.Report) error {
	doc := checkDocument{Format: Format, Packages: []checkedPackage{}, Remarks: r.Remarks, ToAccept: r.ToAccept}
	for _, p := range r.Packages {
		checked := checkedPackage{
			Package: p.Package, From: p.Base.Version, To: p.Version, Findings: []finding{}, Elsewhere: map[string]int{},
			Unused: !p.Used, Cautions: p.Cautions(), Notes: notesJSON(p.Notes),
		}
		for _, severity := range []rules.Severity{rules.Breaking, rules.Warning} {
			checked.Elsewhere[severity.String()] = p.Elsewhere[severity]
			for _, item := range p.Items {
				checked.Findings = append(checked.Findings, findingsOf(item, severity)...)
			}
		}
		doc.Packages = append(doc.Packages, checked)
	}
	for _, part := range r.Unchecked {
		doc.Problems = append(doc.Problems, checkProblem{part.File, part.Line, part.Message})
	}
	return Encode(out, doc)
}

func findingsOf(item *verdict.Item, severity rules.Severity) (list []finding) {
	for _, f := range item.Findings {
		if f.Severity != severity {
			continue
		}
		one := finding{change: changeOf(f.Change), Certainty: "possible", Uses: usesOf(f), Since: item.Since}
		one.Accepted = item.Accepted
		if f.Certainty == stack.Certain {
			one.Certainty = "certain"
		}
		list = append(list, one)
	}
	return list
}

func usesOf(f *findings.Finding) []findingUse {
	list := make([]findingUse, len(f.Uses))
	for i, use := range f.Uses {
		list[i] = findingUse{use.File, use.Line, use.URN}
	}
	return list
}
