package browsertest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// validateAtom prints a line for each file that breaks a rule of RFC 4287. Ruby's rss library holds
// them: which elements may and must occur and how often, their attributes, and the form of dates.
const validateAtom = `
ARGV.each do |file|
  validate, ignore_unknown_elements = true, false
  feed = RSS::Parser.parse(File.read(file, encoding: "UTF-8"), validate, ignore_unknown_elements)
  raise "it is not Atom" unless feed.is_a?(RSS::Atom::Feed)
rescue => error
  puts "#{file}: #{error.message.lines.first}"
end`

func atomFaults(t *testing.T, files ...string) string {
	t.Helper()
	ruby, err := findProgram("SDKLOG_RUBY", "ruby")
	require(t, err)
	out, err := exec.CommandContext(t.Context(), ruby, append([]string{"-rrss", "-e", validateAtom}, files...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("ruby: %v\n%s", err, out)
	}
	return string(out)
}

func TestFeedsAreValidAtom(t *testing.T) {
	site := siteFolder(t)
	t.Parallel()
	var feeds []string
	require(t, filepath.WalkDir(site, func(name string, entry fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".xml" && !strings.HasPrefix(entry.Name(), "sitemap") {
			feeds = append(feeds, name)
		}
		return err
	}))
	if len(feeds) == 0 {
		t.Fatal("the site has no feeds")
	}
	for some := range slices.Chunk(feeds, 500) { // a command line has a limit
		if faults := atomFaults(t, some...); faults != "" {
			t.Error(faults)
		}
	}
}

func TestTheAtomValidatorRefusesBrokenFeeds(t *testing.T) {
	require(t, prepareSite())
	t.Parallel()
	good, err := os.ReadFile(filepath.Join(scratch, "public", shop, "feed.xml"))
	require(t, err)
	var files []string
	for name, edit := range map[string]struct{ pattern, replacement string }{
		"no id":           {`<id>.*?</id>`, ""},
		"no author":       {`<author>.*?</author>`, ""},
		"two titles":      {`<title>.*?</title>`, "$0$0"},
		"a bad date":      {`<updated>.*?</updated>`, "<updated>Monday</updated>"},
		"no address":      {` href=".*?"`, ""},
		"a stray element": {`</entry>`, "<date></date>$0"},
	} {
		file := filepath.Join(t.TempDir(), name)
		broken := regexp.MustCompile(edit.pattern).ReplaceAll(good, []byte(edit.replacement))
		require(t, os.WriteFile(file, broken, 0o644))
		files = append(files, file)
	}
	faults := atomFaults(t, files...)
	for _, file := range files {
		if !strings.Contains(faults, file) {
			t.Errorf("it accepts a feed with %s", filepath.Base(file))
		}
	}
}
