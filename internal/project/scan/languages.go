package scan

import (
	"path"
	"regexp"
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/aliases"
	"sdklog/internal/project/scan/component"
	"sdklog/internal/project/scan/golang"
	"sdklog/internal/project/scan/python"
	"sdklog/internal/project/scan/typescript"
	"sdklog/internal/project/scan/yaml"
)

type scanner func(name, src string) (*program.File, error)

// scannersFor returns the scanners that apply to a file, by its name.
func scannersFor(name string) []scanner {
	base := strings.ToLower(path.Base(name))
	extension := path.Ext(base)
	switch extension {
	case ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs":
		return []scanner{typescript.Scan}
	case ".vue":
		return []scanner{component.ScanVue}
	case ".svelte":
		return []scanner{component.ScanSvelte}
	case ".py":
		return []scanner{python.Scan}
	case ".go":
		return []scanner{golang.Scan}
	}
	if !isData(extension) {
		return nil
	}
	stem := strings.TrimSuffix(base, extension)
	switch {
	case base == "package.json":
		return []scanner{aliases.ScanManifest}
	case extension == ".json" && (strings.HasPrefix(stem, "tsconfig") || stem == "jsconfig"):
		return []scanner{aliases.ScanTSConfig}
	case stem == "pulumi" || stem == "pulumiplugin":
		return []scanner{yaml.Scan, yaml.ScanSettings}
	case strings.HasPrefix(stem, "pulumi."):
		return []scanner{yaml.ScanSettings}
	case strings.HasPrefix(path.Base(name), "Main."): // main.yaml is Ansible's, or a workflow
		return []scanner{yaml.Scan}
	}
	return nil
}

// unscanned names, by extension, the languages that Pulumi or a CDK supports and that have no scanner.
var unscanned = map[string]string{".cs": "C#", ".fs": "F#", ".vb": "Visual Basic", ".java": "Java", ".kt": "Kotlin", ".scala": "Scala"}

// framework matches `using Pulumi;`, `import com.pulumi.Pulumi;` or `new Pulumi.Aws.Provider`, and the same for a CDK.
var framework = regexp.MustCompile(`\b(using|open|import|Imports) +(static +)?(Pulumi|com\.pulumi|Amazon\.CDK|software\.amazon\.awscdk|HashiCorp\.Cdktf|com\.hashicorp\.cdktf|[Oo]rg\.[Cc]dk8s)|\bPulumi\.[A-Z]\w+\.[A-Z]`)

func (p *Project) mayBeProgram(name string) bool {
	text, err := p.readText(name)
	return err != nil || framework.Match(text)
}
