"""The shell steps of a new site's workflow, with a pip that only prints its arguments."""

import os
import subprocess

import pytest
import yaml

from sitegen.site.scaffold import scaffold

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the workflow runs in bash")


@pytest.fixture
def step(site, tmp_path):
    list(scaffold(site.root))
    workflow = yaml.safe_load((site.root / ".github/workflows/pages.yml").read_text("utf-8"))
    (tmp_path / "sitegen").mkdir()
    (tmp_path / "sitegen/built.whl").touch()

    def run(name, pip='echo "$@"', **variables):
        [found] = [s for s in workflow["jobs"]["publish"]["steps"] if name in s.get("name", "")]
        env = {key: str(value) for key, value in found.get("env", {}).items()} | variables
        env |= {
            "PATH": os.environ["PATH"],
            "RUNNER_TEMP": str(tmp_path),
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        command = ["bash", "-ec", f"pip() {{ {pip}; }}\n{found['run']}"]
        return subprocess.run(command, cwd=site.root, env=env, capture_output=True, text=True)

    return run


def test_a_private_source_is_read_with_the_secret(step):
    source = {"SOURCE": "https://example.org/sitegen.git@abc", "TOKEN": "s3cret"}
    arguments = step("Download", **source).stdout
    assert arguments.endswith(" git+https://example.org/sitegen.git@abc\n")
    assert "s3cret" not in arguments
    ask_git = "echo url=https://example.org | git credential fill"
    assert "password=s3cret" in step("Download", pip=ask_git, **source).stdout


def test_a_missing_source_is_explained(step):
    done = step("Download", SOURCE="")
    assert done.returncode
    assert "Set the repository variable SITEGEN_SOURCE" in done.stderr


@pytest.mark.parametrize(
    ("settings", "extra"),
    [
        ('# lead = "neural"\ntitle = "A neural net"', ""),
        ("lead = 'Neural'", "[neural]"),
        ('methods = [\n  "nb",\n  "neural",\n]', "[neural]"),
    ],
)
def test_torch_is_installed_only_for_a_site_that_uses_it(site, step, settings, extra):
    site.write({"sitegen.toml": settings})
    assert step("Install").stdout.endswith(f"built.whl{extra}\n")
