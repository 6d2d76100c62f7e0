# Rebuilds the site every night and on each push, publishes it, and attaches the offline bundle to the run.
# It reads these from Settings > Secrets and variables > Actions:
#
#   SDKLOG_ARCHIVE_URL  variable, required: the address of sdklog's release archive for linux-amd64
#   SDKLOG_SHARDS       variable: [1, 2, 3] spreads the analysis over three runners
#   NETLIFY_BUILD_HOOK  secret: Netlify publishes the site; without it, GitHub Pages does
#   NPM_TOKEN           secret: for an .npmrc that refers to it
name: Rebuild

on:
  schedule:
    - cron: "23 4 * * *"
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: rebuild

jobs:
  analyze:
    if: vars.SDKLOG_SHARDS != ''
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(vars.SDKLOG_SHARDS || '[1]') }}
    steps:
      - uses: actions/checkout@v7
      - name: Install gen
        env:
          SDKLOG_ARCHIVE_URL: ${{ vars.SDKLOG_ARCHIVE_URL }}
        run: &install |
          : "${SDKLOG_ARCHIVE_URL:?set this repository variable to the address of the sdklog release archive for linux-amd64}"
          bin=$(mktemp -d)
          curl --fail --silent --show-error --location --retry 3 --output "$bin/archive" "$SDKLOG_ARCHIVE_URL"
          tar -xzf "$bin/archive" -C "$bin" --strip-components=1
          echo "$bin" >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v5
        with: &results
          path: ~/.cache/sdklog/results
          # A saved cache cannot be changed, so each run saves its own and restores the newest.
          key: sdklog-results-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sdklog-results-
      - name: Analyse this shard
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: gen analyze --shard "$SHARD"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.shard }}
          path: ~/.cache/sdklog/results
          retention-days: 1
          overwrite: true

  build:
    needs: analyze
    # The build itself does whatever the shards left undone.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    env:
      HOST: ${{ secrets.NETLIFY_BUILD_HOOK != '' && 'netlify' || 'pages' }}
    outputs:
      host: ${{ env.HOST }}
    steps:
      - uses: actions/checkout@v7
      - name: Install gen
        env:
          SDKLOG_ARCHIVE_URL: ${{ vars.SDKLOG_ARCHIVE_URL }}
        run: *install
      - uses: actions/cache/restore@v5
        id: restore
        with: *results
      - uses: actions/download-artifact@v8
        if: needs.analyze.result != 'skipped'
        with:
          pattern: results-*
          merge-multiple: true
          path: ~/.cache/sdklog/results
      - uses: actions/configure-pages@v5
        id: pages
        if: env.HOST == 'pages'
      - name: Build the site
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          gen build --base-url "$BASE_URL" --bundle site.zip
          gen prune --offline
      - uses: actions/cache/save@v5
        # A failed build keeps its finished work, too.
        if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
        with:
          path: ~/.cache/sdklog/results
          key: ${{ steps.restore.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v7
        with:
          name: offline-bundle
          path: site.zip
          compression-level: 0
          retention-days: 7
          overwrite: true
      - uses: actions/upload-pages-artifact@v5
        if: env.HOST == 'pages'
        with:
          path: public
      - name: Start a build on Netlify
        # Netlify builds a push without being asked.
        if: env.HOST == 'netlify' && github.event_name != 'push'
        env:
          HOOK: ${{ secrets.NETLIFY_BUILD_HOOK }}
        run: curl --fail --silent --show-error --retry 3 --data '{}' "$HOOK"

  deploy:
    needs: build
    # Without a status function, the skipped analyze job would skip this one as well.
    if: ${{ !cancelled() && needs.build.result == 'success' && needs.build.outputs.host == 'pages' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
