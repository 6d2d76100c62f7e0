package main

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
	"sdklog/internal/history"
)

var analyzeCommand = command{
	name:    "analyze",
	usage:   []string{"analyze [PACKAGE...]"},
	summary: "Fill the cache's results/, and render nothing.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		part := f.String("shard", "", "do only part `I/N` of the work, such as 2/3")
		var from app.Visibility
		publishFlag(f, &from)
		sharedFlags(f, env)
		return func(ctx context.Context, args []string) error {
			shard, err := parseShard(*part)
			if err != nil {
				return err
			}
			return app.Analyze(ctx, *env, app.AnalyzeOptions{Packages: args, Shard: shard, PublishFrom: from})
		}
	},
}

func parseShard(part string) (history.Shard, error) {
	var shard history.Shard
	if part == "" {
		return shard, nil
	}
	_, _ = fmt.Sscanf(part, "%d/%d", &shard.Index, &shard.Count) // whatever it misreads fails below
	readWhole := part == fmt.Sprintf("%d/%d", shard.Index, shard.Count)
	if !readWhole || shard.Index < 1 || shard.Index > shard.Count {
		return shard, fmt.Errorf("--shard must be I/N with I from 1 to N, such as 2/3, not %q", part)
	}
	return shard, nil
}
