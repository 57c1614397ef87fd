# The course is pinned to what runs on Node 20. This warns us when the newest
# releases would break a lesson.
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
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: >
          npm install openai@latest zod@latest ora@latest chalk@latest
          lowdb@latest tsx@latest vitest@latest @types/node@24
      - run: npm run typecheck
      - run: npm test
