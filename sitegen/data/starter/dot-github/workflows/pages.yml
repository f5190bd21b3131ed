# Publishes the site on each push. In Settings > Pages, set the source to GitHub Actions.
# If you publish with `sitegen deploy` instead, delete this file.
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
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Download sitegen
        # By git URL: the name "sitegen" on PyPI belongs to another project.
        run: |
          : "${SOURCE:?Set the repository variable SITEGEN_SOURCE to the git URL of sitegen}"
          pip wheel --no-deps --wheel-dir "$RUNNER_TEMP/sitegen" "git+${SOURCE#git+}"
        env:
          SOURCE: ${{ vars.SITEGEN_SOURCE || '@SOURCE@' }}
          # If that repository is private, git answers with this secret. No other step sees it.
          TOKEN: ${{ secrets.SITEGEN_TOKEN }}
          GIT_CONFIG_COUNT: 1
          GIT_CONFIG_KEY_0: credential.helper
          GIT_CONFIG_VALUE_0: '!f() { echo username=x-access-token; echo "password=$TOKEN"; }; f'
      - name: Install sitegen, with torch if the site uses the method "neural"
        run: |
          wheel=$(echo "$RUNNER_TEMP"/sitegen/*.whl)
          if grep -Eiqs "^[^#]*[\"']neural[\"']" sitegen.toml; then wheel="${wheel}[neural]"; fi
          pip install "$wheel"
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/sitegen
            ~/.cache/huggingface
          key: downloads-${{ hashFiles('sitegen.toml') }}
          restore-keys: downloads-
      - run: sitegen datasets fetch --needed
      - uses: actions/cache@v5
        with:
          path: .sitegen-cache
          key: sitegen-${{ github.sha }}
          restore-keys: sitegen-
      - uses: actions/configure-pages@v6
        id: pages
      - run: sitegen build --output _site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - uses: actions/deploy-pages@v5
        id: deploy
