// Package browsertest drives a site that gen built in real browsers, both served under a sub-path
// with the security policy of netlify.toml, and unzipped from the bundle. It holds only tests.
// All of them run in Chromium, and the main paths also in Firefox.
//
// They need the browsers on the PATH, or named by SDKLOG_CHROMIUM and SDKLOG_FIREFOX. The audit of
// accessibility also needs `npm ci` in assets/, and the check of feeds needs Ruby. A test that lacks
// something skips, or with SDKLOG_BROWSER=required, fails.
package browsertest
