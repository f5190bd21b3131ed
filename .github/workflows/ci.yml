name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    env:
      SITEGEN_DATASETS: /tmp/sitegen/datasets
      SITEGEN_TEST_DATASETS: /tmp/sitegen/datasets
      NLTK_DATA: /tmp/sitegen/nltk_data
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/cache@v4
        with:
          path: /tmp/sitegen
          key: datasets-${{ hashFiles('sitegen/evaluation/*.py') }}
          restore-keys: datasets-
      - name: Fetch the datasets and tools
        run: |
          pip install .
          sitegen datasets fetch
          python -m nltk.downloader -d "$NLTK_DATA" averaged_perceptron_tagger_eng punkt_tab \
            sentiwordnet wordnet omw-1.4 opinion_lexicon product_reviews_1 framenet_v17
          "$CONDA/bin/conda" create -y -q -p /tmp/tools --override-channels -c conda-forge actionlint
          sudo ln -s /tmp/tools/bin/actionlint /usr/local/bin/
      - run: bash scripts/check.sh
        env:
          # These two corpora have no address to fetch them from.
          PYTEST_ADDOPTS: -k 'not real_devanagari and not gurmukhi_sentence'

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -e ".[test]"
      - run: pytest -n auto
      - run: sitegen build --strict
