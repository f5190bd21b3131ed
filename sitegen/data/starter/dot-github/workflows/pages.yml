# Publishes the site on each push. In Settings > Pages, set the source to GitHub Actions.
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install sitegen
        # By git URL: the name "sitegen" on PyPI belongs to another project.
        run: pip install "git+${SOURCE:?Set the repository variable SITEGEN_SOURCE to the git URL of sitegen}"
        env:
          SOURCE: ${{ vars.SITEGEN_SOURCE || '@SOURCE@' }}
      - uses: actions/cache@v4
        with:
          path: .sitegen-cache
          key: sitegen-${{ github.sha }}
          restore-keys: sitegen-
      - uses: actions/configure-pages@v5
        id: pages
      - run: sitegen build --output _site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - uses: actions/deploy-pages@v5
        id: deploy
