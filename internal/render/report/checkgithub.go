package report

import (
	"bytes"
	"fmt"
	"path"
	"strconv"
	"strings"

	"sdklog/internal/plain"
	"sdklog/internal/project/program"
	"sdklog/internal/project/verdict"
	"sdklog/internal/rules"
)

// CheckGitHub writes the outcome of a check as annotations for a GitHub workflow. folder is the
// project's, from the top of the repository.
func CheckGitHub(out *bytes.Buffer, r *verdict.Report, folder string) {
	a := annotations{out, folder}
	for _, p := range r.Packages {
		a.write("notice", program.Place{}, p.Title(), strings.TrimSpace(sentence(r.Answer(p))+" "+p.Rest()))
		for _, severity := range []rules.Severity{rules.Breaking, rules.Warning} {
			for _, row := range findingRows(p, severity) {
				a.finding(p, row)
			}
		}
	}
	for _, part := range r.Unchecked {
		a.write("warning", part.Place, "Not checked", part.String())
	}
	for _, remark := range r.Remarks {
		a.write("notice", program.Place{}, "gen check", remark)
	}
}

type annotations struct {
	out    *bytes.Buffer
	folder string
}

func (a annotations) finding(p *verdict.Package, row findingRow) {
	level := "warning"
	switch {
	case row.item.Accepted:
		level = "notice"
	case row.item.Severity == rules.Breaking:
		level = "error"
	}
	words := row.words(terminal{})
	if row.since() != "" {
		words += ", " + row.since()
	}
	if row.use.File == "" {
		words = row.place() + ": " + words
	}
	a.write(level, row.use.Place, p.Title(), append([]string{words}, row.advice(terminal{})...)...)
}

// The runner undoes these escapes. With them, no text can end a command or start another.
var (
	inMessage  = strings.NewReplacer("%", "%25")
	inProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

func (a annotations) write(level string, at program.Place, title string, lines ...string) {
	properties := ""
	if at.File != "" {
		properties = "file=" + inProperty.Replace(plain.Line(path.Join(a.folder, at.File))) + ","
	}
	if at.Line > 0 {
		properties += "line=" + strconv.Itoa(at.Line) + ","
	}
	message := join(lines, "%0A", func(line string) string { return inMessage.Replace(plain.Line(line)) })
	fmt.Fprintf(a.out, "::%s %stitle=%s::%s\n", level, properties, inProperty.Replace(plain.Line(title)), message)
}
