package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sdklog/internal/render/report"
)

// CheckFormats are the values of [CheckOptions.Format]. Each has a case in render.
var CheckFormats = []string{"text", "markdown", "json", "github"}

// validFormat checks a command's --format and --max-bytes.
func validFormat(format string, formats []string, maxBytes int) error {
	switch {
	case !slices.Contains(formats, format):
		return fmt.Errorf("--format must be one of %s, not %q", strings.Join(formats, ", "), format)
	case maxBytes < 0 || maxBytes > 0 && format != "markdown":
		return errors.New("--max-bytes needs a size above zero, and --format markdown")
	}
	return nil
}

// write prints the report. An error leaves the output empty.
func (c *check) write() error {
	var out bytes.Buffer
	if err := c.render(&out); err != nil {
		return err
	}
	_, err := c.Stdout.Write(out.Bytes())
	return err
}

func (c *check) render(out *bytes.Buffer) error {
	switch c.Format {
	case "json":
		return report.CheckJSON(out, &c.report)
	case "markdown":
		text, err := report.CheckMarkdown(&c.report, c.MaxBytes)
		out.WriteString(text)
		return err
	case "github":
		report.CheckGitHub(out, &c.report, folderInWorkspace(c.Dir))
	case "text":
		report.CheckText(out, &c.report)
	default:
		return fmt.Errorf("--format %s has no renderer", c.Format)
	}
	return nil
}

// folderInWorkspace returns a folder's path from a workflow's checkout, or else from the working
// directory. It is empty if the folder is in neither.
func folderInWorkspace(dir string) string {
	absolute, _ := filepath.Abs(dir) // without a working directory, the scan has failed already
	here, _ := os.Getwd()
	for _, top := range []string{cmp.Or(os.Getenv("GITHUB_WORKSPACE"), here), here} {
		relative, err := filepath.Rel(top, absolute)
		if err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return ""
}
