# Rebuilds the site every night and on each push, publishes it, and attaches the offline bundle to the run.
# It reads these from Settings > Secrets and variables > Actions:
#
#   SDKLOG_ARCHIVE_URL  variable, required: the address of sdklog's release archive for linux-amd64
#   SDKLOG_SHARDS       variable: [1, 2, 3] spreads the analysis over three runners
#   NETLIFY_BUILD_HOOK  secret: Netlify publishes the site; without it, GitHub Pages does
#   NPM_TOKEN           secret: for an .npmrc that refers to it
#
# The site, and the files of a public repository's runs, are open to all. So gen refuses a private
# repository, and packages read with credentials, until site.toml has publish_private = true.
name: Rebuild

on:
  schedule:
    - cron: "23 4 * * *"
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: rebuild

env:
  # A repository counts as private unless the event says that it is not.
  VISIBILITY: ${{ toJSON(github.event.repository.private) == 'false' && 'public' || 'private' }}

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
        run: gen analyze --shard "$SHARD" --publish-from "$VISIBILITY"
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
      # Pages refuses a run that has two artifacts of one name, as it would after this job is run again.
      ARTIFACT: github-pages-${{ github.run_attempt }}
    outputs:
      host: ${{ env.HOST }}
      artifact: ${{ env.ARTIFACT }}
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
      - uses: actions/configure-pages@v6
        id: pages
        if: env.HOST == 'pages'
      - name: Build the site
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          GITHUB_TOKEN: ${{ github.token }} # for notes = "github"
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          gen build --base-url "$BASE_URL" --bundle site.zip --publish-from "$VISIBILITY"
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
          name: ${{ env.ARTIFACT }}
          path: public
      - uses: actions/cache@v5
        # It is saved only if the job succeeds, so a hook that fails is called again the next night.
        if: env.HOST == 'netlify'
        with:
          path: ~/.cache/sdklog-published
          key: sdklog-published-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sdklog-published-
      - name: Start a build on Netlify
        # Each deploy counts against Netlify's plan, so the nightly run asks for one only if the site changed.
        if: env.HOST == 'netlify'
        env:
          HOOK: ${{ secrets.NETLIFY_BUILD_HOOK }}
        run: |
          record=~/.cache/sdklog-published/digest
          digest=$(sha256sum < site.zip) # equal sites give equal bundles
          if [ "$GITHUB_EVENT_NAME" = push ]; then
            echo "Netlify builds a push without being asked."
          elif [ "$GITHUB_EVENT_NAME" = schedule ] && [ -f "$record" ] && [ "$(cat "$record")" = "$digest" ]; then
            echo "The site has not changed."
          else
            curl --fail --silent --show-error --retry 3 --data '{}' "$HOOK"
          fi
          mkdir -p "${record%/*}"
          echo "$digest" > "$record"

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
        with:
          artifact_name: ${{ needs.build.outputs.artifact }}
