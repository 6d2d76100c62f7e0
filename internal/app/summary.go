package app

import (
	"fmt"
	"time"

	"sdklog/internal/changelog"
	"sdklog/internal/history"
)

// This file words the line with which a command ends.

func versionsSummary(stats history.Stats) string {
	summary := fmt.Sprintf("%s analysed, %s reused", changelog.Plural(stats.Analysed, "version"), changelog.Number(stats.Reused))
	if stats.Gaps > 0 {
		summary += ", " + changelog.Plural(stats.Gaps, "gap")
	}
	return summary
}

func since(start time.Time) string { return fmt.Sprintf("%.1f s", time.Since(start).Seconds()) }

func mebibytes(n int64) string { return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20)) }
