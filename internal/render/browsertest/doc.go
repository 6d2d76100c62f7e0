// Package browsertest drives a site that gen built in a real Chromium, both served under a sub-path
// with the security policy of netlify.toml, and unzipped from the bundle. It holds only tests.
//
// They need `npm ci` in assets/, and a browser on the PATH or named by SDKLOG_CHROMIUM. Without those
// they skip, or with SDKLOG_BROWSER=required, fail.
package browsertest
