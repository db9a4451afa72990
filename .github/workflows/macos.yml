name: macOS

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:
    inputs:
      real-jobs:
        description: Also do real jobs in TextEdit, Finder, Calculator and Safari, and keep the report
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: brew install actionlint
      - run: npm test
      - name: Run the conformance suite on Calculator, TextEdit and Safari
        if: ${{ !cancelled() }}
        run: npx vitest run --project e2e e2e/conformance/real-mac.test.ts
        env:
          FARTHING_DRIVE_THIS_MAC: "1"
      - name: Try every primitive
        if: ${{ !cancelled() }}
        run: node bin/farthing.js doctor

  # On a machine of its own, since the conformance suite leaves Calculator open and its job would be skipped.
  real-jobs:
    if: inputs.real-jobs
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm run setup
      - run: node bin/farthing.js doctor --jobs farthing-report.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: farthing-report-${{ matrix.os }}
          path: farthing-report.json

  recipes:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci --ignore-scripts
      # A script compiles only against its app's dictionary. Pages, Numbers and Keynote come from the App Store alone.
      - name: Install the scripted apps
        run: |
          brew install --cask --force google-chrome spotify iterm2 bbedit omnifocus
          services=/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework
          "$services/Support/lsregister" -f /Applications/*.app
      - name: Compile the AppleScript recipes
        run: npx tsx scripts/compile-recipes.ts chrome spotify iterm bbedit omnifocus

  package:
    runs-on: macos-15
    timeout-minutes: 60
    env:
      SIGNED: ${{ github.event_name != 'pull_request' && secrets.CSC_LINK != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm run setup
      - name: Package, sign and notarise
        if: env.SIGNED == 'true'
        run: npx electron-builder --mac
        env:
          CSC_LINK: ${{ secrets.CSC_LINK }}
          CSC_KEY_PASSWORD: ${{ secrets.CSC_KEY_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - name: Package with an ad-hoc signature
        if: env.SIGNED != 'true'
        run: npx electron-builder --mac -c.mac.identity=- -c.mac.hardenedRuntime=false -c.mac.notarize=false
        env:
          # An ad-hoc signature uses no secret, so a pull request may have one.
          CSC_FOR_PULL_REQUEST: "true"
      - name: Check the signatures, and that the helper inside starts
        run: |
          app=dist/mac-arm64/Farthing.app
          codesign --verify --deep --strict "$app"
          codesign --verify --strict "$app/Contents/Resources/farthing-helper"
          "$app/Contents/Resources/farthing-helper" < /dev/null
      - uses: actions/upload-artifact@v4
        with:
          name: farthing-macos
          path: |
            dist/*.dmg
            dist/*.zip
      # No test starts the app on a Mac, and none starts the Electron that a Mac gets.
      - name: Check that the app starts, as far as opening its socket for agents
        timeout-minutes: 2
        run: |
          dist/mac-arm64/Farthing.app/Contents/MacOS/Farthing &
          app=$!
          trap 'kill "$app"' EXIT
          until compgen -G "/tmp/farthing-$(id -u)/*.app" > /dev/null; do
            kill -0 "$app"
            sleep 1
          done
