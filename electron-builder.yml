appId: org.homeport.desktop
icon: resources/icons/homeport.png
directories:
  output: release
  buildResources: resources

# better-sqlite3 ships Node-API binaries, which Electron loads as they are.
npmRebuild: false

files:
  - dist/*/**
  - resources/**
  # Every other library is bundled into dist.
  - '!node_modules/**'
  - node_modules/{piscina,better-sqlite3}/**
  - '!node_modules/better-sqlite3/{deps,src}/**'

# Worker threads and native code are loaded from real files.
asarUnpack:
  - dist/workers/**
  - node_modules/**

linux:
  target: dir
  category: Network
