#!/usr/bin/env bash
# Every check that CI runs, from the root of a clean checkout.
# Needs chromium, npm and actionlint, and SITEGEN_TEST_DATASETS and NLTK_DATA set: no test may skip.
set -euo pipefail

unset PYTHONDONTWRITEBYTECODE  # the tests start Python hundreds of times
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
readme_command() { grep -m1 "^python3 -m venv .*$1" README.md; }

npm ci --no-audit --no-fund
bash -c "$(readme_command 'sitegen build')"
.venv/bin/pip install -q -e ".[lint,neural,peers]"

.venv/bin/ruff check .
.venv/bin/ruff format --check .
.venv/bin/mypy
.venv/bin/lint-imports
npm run --silent lint
actionlint .github/workflows/*.yml sitegen/data/starter/dot-github/workflows/*.yml

PYTEST_ADDOPTS="--fail-on-skip ${PYTEST_ADDOPTS:-}" bash -c "$(readme_command pytest)"

# Installed from a wheel and from a git URL, with no checkout, home folder or NLTK data to lean on.
.venv/bin/pip wheel -q --no-deps --wheel-dir "$scratch" .
python3 -m venv "$scratch/venv"
for source in "$scratch"/*.whl "git+file://$PWD"; do
  "$scratch/venv/bin/pip" uninstall -q -y sitegen-reviews
  "$scratch/venv/bin/pip" install -q "$source"
  site=$(mktemp -d "$scratch/site.XXXXXX")
  (
    cd "$site"
    env -i HOME="$site" "$scratch/venv/bin/sitegen" init .
    env -i HOME="$site" "$scratch/venv/bin/sitegen" build --strict
    grep -q '"polarity": *"positive"' _site/movies/the-example/profile.json
  )
done
