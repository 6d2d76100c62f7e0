package stack

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"sdklog/internal/plain"
)

// maxSize is the limit on an export, once unpacked.
const maxSize = 512 << 20

var (
	errNoExport = errors.New("it is not the JSON that `pulumi stack export` writes")
	errTooLarge = fmt.Errorf("it is over the limit of %d MiB", maxSize>>20)
)

// ReadFile reads the named export, or standard input if the name is "-".
func ReadFile(name string) (*Stack, error) {
	if name == "" {
		return nil, errors.New("--stack needs a file, or - for standard input")
	}
	file := os.Stdin
	if name != "-" {
		opened, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		file = opened
	}
	s, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return s, nil
}

// Read reads an export or a backend's own state file, which may be packed with gzip or zstd.
func Read(r io.Reader) (*Stack, error) {
	data, err := unpack(r)
	if err != nil {
		return nil, err
	}
	text, err := plain.Decode(data)
	if err != nil {
		return nil, err
	}
	records, err := parse(text)
	if err != nil {
		return nil, err
	}
	s := &Stack{}
	for i, record := range records {
		if !strings.Contains(record.Type, ":") {
			return nil, fmt.Errorf(`%w: resource %d has no valid "type"`, errNoExport, i+1)
		}
		if !record.Delete && ProviderOf(record.Type) != "pulumi" {
			s.Resources = append(s.Resources, record.resource())
		}
	}
	s.addMissingProviders()
	return s, nil
}

func unpack(r io.Reader) ([]byte, error) {
	packed := bufio.NewReader(r)
	magic, _ := packed.Peek(4) // a failure shows again in the read below
	var unpacked io.Reader = packed
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		z, err := gzip.NewReader(packed)
		if err != nil {
			return nil, err
		}
		unpacked = z
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		z, err := zstd.NewReader(packed)
		if err != nil {
			return nil, err
		}
		defer z.Close()
		unpacked = z
	}
	data, err := io.ReadAll(io.LimitReader(unpacked, maxSize+1))
	if err != nil {
		return nil, fmt.Errorf("it could not be read to its end: %w", err)
	}
	if len(data) > maxSize {
		return nil, errTooLarge
	}
	return data, nil
}

// parse returns the resources of an export or a state file.
func parse(text []byte) ([]record, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fmt.Errorf("%w: it is empty", errNoExport)
	}
	var export struct {
		Deployment deployment
		Checkpoint *struct{ Latest deployment }
	}
	err := json.Unmarshal(text, &export)
	// The decoder's own message may quote the file.
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("%w: invalid JSON on line %d", errNoExport, line)
	}
	switch {
	case err != nil:
		return nil, errNoExport
	case export.Checkpoint != nil:
		return export.Checkpoint.Latest.records, nil
	case !export.Deployment.present:
		return nil, fmt.Errorf(`%w: it has no "deployment"`, errNoExport)
	}
	return export.Deployment.records, nil
}

// A deployment is null in the export of a stack that was never deployed, which is not the same as
// being absent.
type deployment struct {
	present bool
	records []record
}

func (d *deployment) UnmarshalJSON(data []byte) error {
	var fields struct{ Resources []record }
	err := json.Unmarshal(data, &fields)
	*d = deployment{present: true, records: fields.Resources}
	return err
}
