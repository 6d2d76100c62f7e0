// Package templates holds the site's built-in templates.
package templates

import "embed"

// FS has the html/template files (.html) and the text/template files (.md, .txt).
//
//go:embed *.html *.md *.txt
var FS embed.FS
