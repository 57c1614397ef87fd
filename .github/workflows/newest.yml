# Warns us when the newest Node, or a library's newest release, breaks a lesson.
name: newest

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest-majors:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: latest
      - run: npm ci
      - run: >
          jq -r '.dependencies + .devDependencies | keys[] + "@latest"' package.json
          | xargs npm install
      - run: npm run typecheck
      - run: npm test
