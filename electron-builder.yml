# `npm run package` builds this for the system that it runs on. docs/macos.md covers signing.
appId: app.farthing.Farthing
productName: Farthing
icon: resources/icons/icon.png
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
publish: null
# Builds the Rust helper for each architecture that is packaged for macOS.
beforePack: scripts/mac/before-pack.mjs

directories:
  output: dist
  buildResources: resources/mac

files:
  - package.json
  - LICENSE
  - out/{main,preload,renderer,node}/**
  - resources/**
  - "!resources/mac/**"
  - "!**/*.{map,ts,mts,cts,tsx,md,cc,h,hh}"
  - "!**/*.{test,spec}.*"
  - "!**/node_modules/**/{test,tests,__tests__,spec,example,examples}/**"
  # Of onnxruntime-web's 145 MB, Node loads one entry and the plain WebAssembly build, and those need only
  # onnxruntime-common.
  - "!**/node_modules/onnxruntime-web/{lib,docs}/**"
  - "!**/node_modules/onnxruntime-web/dist/!(ort.node.min.mjs|ort-wasm-simd-threaded.mjs|ort-wasm-simd-threaded.wasm)"
  - "!**/node_modules/{flatbuffers,guid-typescript,protobufjs,@protobufjs}/**"
  - "!**/node_modules/koffi/{doc,vendor,lib}/**"
  - "!**/node_modules/@koromix/*/musl_*/**"
  # koffi has a package of binaries for each system.
  - "!**/node_modules/@koromix/!(koffi-${platform}-${arch})/**"

# What the system or a thread of its own loads has to be a real file.
asarUnpack:
  - out/node/**
  - "**/*.node"
  - "**/node_modules/{koffi,@koromix,onnxruntime-web,onnxruntime-common}/**"

# With these off, no other program can borrow Farthing's grants by running its own code in it.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
    - { target: zip, arch: [arm64, x64] }
  category: public.app-category.productivity
  minimumSystemVersion: "14.0"
  hardenedRuntime: true
  entitlements: resources/mac/entitlements.plist
  entitlementsInherit: resources/mac/entitlements.plist
  # Done when Apple's credentials are in the environment, and skipped with a warning when they are not.
  notarize: true
  extraResources:
    - { from: "out/native/${arch}/farthing-helper", to: farthing-helper }
  binaries:
    - Contents/Resources/farthing-helper
  extendInfo:
    LSUIElement: true
    NSAppleEventsUsageDescription: Farthing asks this app directly to do what your goal says, which is quicker and surer than clicking.
    NSAccessibilityUsageDescription: Farthing reads the controls of the window you point it at, and presses and types for you.
    NSScreenCaptureUsageDescription: Farthing reads text that an app only draws, from a picture of the one window it is working in.

linux:
  target: [dir, tar.gz]
  category: Utility
  executableName: farthing-app
