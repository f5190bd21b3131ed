import pytest

REVIEWS = {
    "reviews/ferry/movie.toml": 'title = "Night Ferry"\nyear = 2019\n',
    "reviews/ferry/a.md": "---\nrating: 9/10\n---\nSuperb acting, and the music is lovely.\n",
    "reviews/ferry/b.txt": "The plot is dull.\n",
    "reviews/orchard/a.md": "---\nrating: 2/10\n---\nAn awful script.\n",
    "content/about.md": "# About\n\nWho we are.\n",
}


@pytest.fixture(scope="session")
def small_site(new_site):
    return lambda: new_site().write(REVIEWS)


@pytest.fixture
def site(small_site):
    return small_site()


@pytest.fixture(scope="session")
def snapshot():
    """Every file under a folder, by path."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
