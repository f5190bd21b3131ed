"""Histories with several sources, moves and marks. No review is lost and none hidden is shown."""

import pytest
from click.testing import CliRunner

from sitegen.cli import main

ROBBERY = "The bank robbery is the best action scene ever filmed."
SUBPLOTS = "Far too long, and the women get nothing to do."
ESSAY = (
    "Saw both halves as a double bill. The fights are superb, the music is glorious and the lead "
    "has never been better than she is here."
)
FEED = """<rss><channel>{}</channel></rss>"""
ITEM = """<item><title>{film}, 1995{mark}</title><link>https://letterboxd.com/{who}/film/{film}/</link>
    <pubDate>Sat, 2 Mar 2024 10:00:00 +1300</pubDate><watchedDate>2024-03-01</watchedDate>
    <filmTitle>{film}</filmTitle><filmYear>1995</filmYear><memberRating>4.0</memberRating>
    <description>{text}</description><creator>{who}</creator></item>"""


def feed(texts, who="al99", mark=""):
    items = (ITEM.format(film=film, text=text, who=who, mark=mark) for film, text in texts.items())
    return FEED.format("".join(items))


def export(texts, year=1995, account="a"):
    rows = (
        f'2024-03-01,{film},{year},https://boxd.it/{account}{film},4,"{text}",2024-03-01\n'
        for film, text in texts.items()
    )
    return "Date,Name,Year,Letterboxd URI,Rating,Review,Watched Date\n" + "".join(rows)


def bring(curator, name, content, *options):
    curator.write({name: content})
    return curator.imports(name, *options)


def file_with(curator, words):
    [path] = [p for p in curator.root.glob("reviews/*/*.md") if words in p.read_text("utf-8")]
    return path


def edit(curator, words, old, new):
    path = file_with(curator, words)
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    return path


def mark(curator, words, line):
    return edit(curator, words, "---\n", f"---\n{line}\n")


def folders(curator):
    return sorted(path.name for path in (curator.root / "reviews").iterdir())


@pytest.mark.parametrize(
    ("columns", "first", "second"),
    [
        ("review_id", "1", "1"),
        ("guid", "entry-000000000001", "entry-000000000001"),
        ("url,date", "https://e.org/heat,2023-02-01", "https://e.org/heat,2024-11-20"),
        ("author,date", "Anonymous,2024-03-01", "Anonymous,2024-03-01"),
        ("author,date,url", *["Ann,2024-03-01,https://e.org/heat"] * 2),
        ("watched,url", *["2024-03-01,https://e.org/heat"] * 2),
    ],
)
def test_a_key_means_nothing_in_another_source(curator, columns, first, second):
    bring(curator, "a.csv", f'{columns},movie,review\n{first},Heat,"{ROBBERY}"')
    bring(curator, "b.csv", f'{columns},movie,review\n{second},Heat,"{SUBPLOTS}"')
    curator.imports("a.csv")
    assert curator.texts() == [SUBPLOTS, ROBBERY]


@pytest.mark.parametrize(
    ("columns", "first", "second"),
    [
        ("review_id,author", "1,Ann", "1,Bo"),
        ("url,date", "https://e.org/heat,2023-02-01", "https://e.org/heat,2024-11-20"),
        ("author,date", "Anonymous,2024-03-01", "Anonymous,2024-03-01"),
    ],
)
def test_a_file_name_that_is_reused_overwrites_nothing(curator, columns, first, second):
    bring(curator, "a.csv", f'{columns},movie,review\n{first},Heat,"{ROBBERY}"')
    bring(curator, "a.csv", f'{columns},movie,review\n{second},Heat,"{SUBPLOTS}"')
    assert curator.texts() == [SUBPLOTS, ROBBERY]


def test_a_draft_in_another_file_withdraws_nothing(curator):
    bring(curator, "a.csv", f"movie,author,date,review\nHeat,Ann,2024-03-01,{ROBBERY}")
    bring(curator, "b.csv", "movie,author,date,review,draft\nHeat,Ann,2024-03-01,Some notes.,yes")
    assert curator.texts() == [ROBBERY]


def test_posts_with_one_name_in_two_folders_are_two_reviews(curator):
    for year, text in (2023, "Rewatched with Sam. Still great."), (2024, "Rewatched with Jo."):
        curator.write({f"{year}/Heat (1995).md": f"---\ndate: {year}-01-01\n---\n{text}"})
        curator.imports(year)
    assert len(curator.texts()) == 2


@pytest.mark.parametrize("day", ["01", "02"])
def test_one_text_about_two_films_stays_with_both(curator, day):
    bring(curator, "new.csv", f'movie,date,review\nBlade: Vol. 1 (2003),2024-03-01,"{ESSAY}"')
    bring(curator, "new.csv", f'movie,date,review\nBlade: Vol. 2 (2004),2024-03-{day},"{ESSAY}"')
    assert curator.texts() == [ESSAY, ESSAY]


def test_a_post_that_is_renamed_and_edited_is_the_same_review(curator):
    post = f"---\ntitle: Heat (1995)\ndate: 2024-01-01\n---\n{ROBBERY}"
    curator.write({"blog/heat.md": post})
    curator.imports("blog")
    (curator.root / "blog/heat.md").unlink()
    curator.write({"blog/heat-review.md": post.replace("best", "very best")})
    curator.imports("blog")
    assert "very best" in curator.only().text


def test_a_mark_follows_the_words_when_rows_are_renumbered(curator):
    bring(curator, "a.csv", f"id,movie,rating,review\n1,Heat,9/10,{ROBBERY}")
    mark(curator, ROBBERY, "draft: true")
    mended = ROBBERY.replace("best", "finest")
    bring(
        curator, "a.csv", f'id,movie,rating,review\n1,Heat,2/10,"{SUBPLOTS}"\n2,Heat,9/10,{mended}'
    )
    assert curator.texts() == [SUBPLOTS]


def test_similar_short_reviews_are_both_kept_with_a_warning(curator):
    bring(curator, "a.csv", "movie,review\nHeat,The acting in this film is superb.")
    output = bring(curator, "b.csv", "movie,review\nHeat,The acting in this film is awful.")
    assert "it may be the same review as reviews/heat/review-" in output
    assert len(curator.texts()) == 2


@pytest.mark.parametrize(
    ("edited", "others"),
    [
        (ROBBERY.replace("best", "finest"), {}),
        ("The bank robbery!", {}),
        (SUBPLOTS, {"Fog": "Wet."}),
    ],
)
def test_a_feed_updates_the_export_but_not_its_byline_or_link(curator, edited, others):
    bring(curator, "reviews.csv", export({"Heat": ROBBERY} | others))
    bring(curator, "feed.xml", feed({"Heat": edited} | others))
    for source in "reviews.csv", "feed.xml":
        assert f"{1 + len(others)} already imported" in curator.imports(source)
    [review] = curator.read()["Heat", 1995]
    assert (review.text, review.author, review.url) == (edited, None, "https://boxd.it/aHeat")


@pytest.mark.parametrize("is_draft", [False, True])
def test_a_lone_entry_with_other_words_may_be_a_friends_so_both_are_kept(curator, is_draft):
    bring(curator, "reviews.csv", export({"Heat": ROBBERY}))
    if is_draft:
        mark(curator, ROBBERY, "draft: true")
    assert "it may be the" in bring(curator, "feed.xml", feed({"Heat": SUBPLOTS}))
    assert file_with(curator, ROBBERY) != file_with(curator, SUBPLOTS)
    assert curator.texts() == ([] if is_draft else [SUBPLOTS, ROBBERY])


def test_a_feeds_username_does_not_replace_a_byline(curator):
    bring(curator, "a.csv", f"movie,author,watched,review\nHeat (1995),Al Poe,2024-03-01,{ROBBERY}")
    bring(curator, "feed.xml", feed({"Heat": ROBBERY}))
    assert (curator.only().author, curator.only().rating_text) == ("Al Poe", "4/5")


def test_a_feeds_excerpt_does_not_replace_the_whole_text(curator):
    bring(curator, "reviews.csv", export({"Heat": ESSAY}))
    bring(curator, "feed.xml", feed({"Heat": f"{ESSAY[:56]} […]"}))
    assert curator.texts() == [ESSAY]


@pytest.mark.parametrize("theirs", ["feed", "export"])
def test_two_people_who_see_films_together_keep_their_own_reviews(curator, theirs):
    bring(curator, "mine.csv", export({"Heat": ROBBERY, "Fog": "Wet."}))
    texts = {"Heat": SUBPLOTS, "Fog": "Too grey for me."}
    if theirs == "feed":
        bring(curator, "theirs.xml", feed(texts))
    else:
        bring(curator, "theirs.csv", export(texts, account="b"))
    assert len(curator.texts()) == 4


def test_an_export_never_clears_the_feeds_spoiler_mark(curator):
    bring(curator, "feed.xml", feed({"Heat": ROBBERY}, mark=" (contains spoilers)"))
    for text in ROBBERY, ROBBERY.replace("best", "very best"):
        bring(curator, "reviews.csv", export({"Heat": text}))
        assert (curator.only().text, curator.only().spoiler) == (text, True)


def test_the_curators_fields_stay_while_the_others_follow_the_source(curator):
    table = f"movie,url,author,rating,review\nHeat,https://e.org/1,al,9/10,{ROBBERY}"
    bring(curator, "a.csv", table)
    mark(curator, ROBBERY, "spoiler: true  # He dies.")
    edit(curator, ROBBERY, '"al"', "Al Poe")
    output = bring(curator, "a.csv", table.replace("9/10", "2/10").replace("best", "worst"))
    review = curator.only()
    assert "updated (text, rating)" in output
    assert "warning" not in output
    assert (review.rating_text, review.author, review.spoiler) == ("2/10", "Al Poe", True)
    assert "# He dies." in file_with(curator, "worst").read_text()


def test_a_blank_cell_clears_a_field_but_a_missing_column_does_not(curator):
    other = "2024-03-02,Wet."
    bring(
        curator, "a.csv", f"movie,rating,date,review\nHeat,9/10,2024-03-01,{ROBBERY}\nFog,,{other}"
    )
    bring(curator, "a.csv", f"movie,date,review\nHeat,,{ROBBERY}\nFog,{other}")
    [review] = curator.read()["Heat", None]
    assert (review.rating_text, review.date) == ("9/10", None)


def test_language_group_and_outlet_are_imported(curator):
    bring(curator, "a.csv", f"movie,language,group,outlet,review\nHeat,en,Critics,Reel,{ROBBERY}")
    review = curator.only()
    assert (review.language, review.group, review.outlet) == ("en", "Critics", "Reel")


@pytest.mark.parametrize("text", [ROBBERY, ROBBERY.replace("filmed", "shot")])
def test_a_deleted_review_stays_hidden_when_another_source_brings_it(curator, text):
    bring(curator, "a.csv", f"movie,review\nHeat,{ROBBERY}")
    file_with(curator, ROBBERY).unlink()
    bring(curator, "b.csv", f"movie,review\nHeat,{text}")
    assert curator.texts() == []


def test_a_private_review_stays_off_though_an_older_source_still_shows_it(curator):
    table = f"movie,review,draft\nHeat,{ROBBERY},no"
    bring(curator, "a.csv", table)
    bring(curator, "b.csv", table)
    bring(curator, "a.csv", table.replace(",no", ",yes"))
    curator.imports("b.csv")
    assert not any(b"robbery" in data for data in curator.stored().values())
    bring(curator, "a.csv", table)
    assert curator.texts() == [ROBBERY]


def test_the_curators_draft_outlasts_a_spell_as_private(curator):
    table = f"movie,rating,review,draft\nHeat,9/10,{ROBBERY},no"
    bring(curator, "a.csv", table)
    mark(curator, ROBBERY, "draft: true")
    for state in ",yes", ",no":
        bring(curator, "a.csv", table.replace(",no", state))
    assert curator.texts() == []


def test_a_private_review_is_found_in_the_folder_that_the_curator_moved_it_to(curator):
    table = f"movie,review,draft\nHeat,{ROBBERY},no"
    bring(curator, "a.csv", table)
    (curator.root / "reviews/other").mkdir()
    file_with(curator, ROBBERY).rename(curator.root / "reviews/other/mine.md")
    bring(curator, "a.csv", table.replace(",no", ",yes"))
    assert curator.texts() == []


@pytest.mark.parametrize("name", ["reviews.csv", "reviews (1).csv"])
def test_a_full_export_names_the_reviews_that_it_no_longer_holds(curator, name):
    bring(curator, "other.csv", f'movie,review\nRain,"{ESSAY}"')
    bring(curator, "reviews.csv", export({"Heat": ROBBERY, "Fog": "Wet.", "Snow": "Cold."}))
    output = bring(curator, name, export({"Fog": "Wet.", "Snow": "Cold."}))
    [line] = [line for line in output.splitlines() if ".md: no longer in the source" in line]
    assert line.startswith("reviews/heat-1995/review-")
    assert ROBBERY in curator.texts()


def test_a_partial_export_names_nothing(curator):
    bring(curator, "reviews.csv", export({"Heat": ROBBERY, "Fog": "Wet.", "Snow": "Cold."}))
    assert "no longer" not in bring(curator, "reviews.csv", export({"Fog": "Wet."}))


def test_a_draft_film_that_gains_a_year_stays_a_draft(curator):
    bring(curator, "a.csv", f"movie,review\nHeat,{ROBBERY}")
    curator.write({"reviews/heat/movie.toml": 'title = "Heat"\ndraft = true\n'})
    bring(curator, "a.csv", f"movie,year,review\nHeat,1995,{ROBBERY}")
    assert (curator.read(), folders(curator)) == ({}, ["heat-1995"])


def hide_film(curator, words):
    facts = file_with(curator, words).with_name("movie.toml")
    facts.write_text(f"draft = true\n{facts.read_text()}")


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [("Heat", 1995, "b.csv"), ("Heat (1999)", 1995, "b.csv"), ("Heat (1959)", 1995, "a.csv")],
)
def test_a_new_review_of_a_draft_film_under_another_year_is_held_back(curator, before, after, name):
    bring(curator, "a.csv", f"movie,review\n{before},{ROBBERY}")
    hide_film(curator, ROBBERY)
    output = bring(curator, name, f'movie,director,review\nHeat ({after}),Ada Reel,"{SUBPLOTS}"')
    assert "reviews/heat-1995/movie.toml: it may be the same film as the draft" in output
    assert curator.texts() == []
    curator.write({"reviews/heat-1995/movie.toml": 'title = "Heat"\nyear = 1995\n'})
    assert "warning" not in curator.imports(name)
    assert curator.texts() == [SUBPLOTS]


def test_a_draft_film_stays_hidden_when_only_some_reviews_get_a_far_year(curator):
    table = f"movie,review\nHeat (1959),{ROBBERY}\nHeat (1959),Hot."
    bring(curator, "a.csv", table)
    hide_film(curator, ROBBERY)
    bring(curator, "a.csv", table.replace("1959", "1995", 1) + "\nHeat (1995),New.")
    assert (curator.texts(), folders(curator)) == ([], ["heat-1959", "heat-1995"])


@pytest.mark.parametrize(("name", "more"), [("a.csv", f"Dune (1984),{ROBBERY}"), ("b.csv", "")])
def test_a_draft_film_does_not_hide_its_remake(curator, name, more):
    bring(curator, "a.csv", f"movie,review\nDune (1984),{ROBBERY}")
    hide_film(curator, ROBBERY)
    assert "warning" not in bring(curator, name, f"movie,review\nDune (2021),Sandy.\n{more}")
    assert curator.texts() == ["Sandy."]


def test_a_draft_film_stays_hidden_when_it_joins_a_public_one(curator):
    bring(curator, "a.csv", f"movie,review\nHeat,{ROBBERY}")
    bring(curator, "b.csv", f'movie,year,review\nHeat,1995,"{SUBPLOTS}"')
    curator.write({"reviews/heat/movie.toml": 'title = "Heat"\ndraft = true\n'})
    bring(curator, "a.csv", f"movie,year,review\nHeat,1995,{ROBBERY}")
    assert curator.texts() == [SUBPLOTS]


@pytest.mark.parametrize("has_folder", [False, True])
@pytest.mark.parametrize("name", ["a.csv", "newer.csv"])
def test_every_mark_follows_a_corrected_year(curator, monkeypatch, name, has_folder):
    texts = [f"{word} is the word for the acting." for word in ("One", "Two", "Three", "Four")]

    def table(film):
        rows = (f"{film},Writer {n},https://e.org/{n},{text}\n" for n, text in enumerate(texts))
        return "movie,author,url,review\n" + "".join(rows)

    bring(curator, "a.csv", table("Heat (1996)"))
    if has_folder:
        bring(curator, "b.csv", f"movie,review\nHeat (1995),{ROBBERY}")
    mark(curator, "One", "draft: true")
    file_with(curator, "Two").unlink()
    mark(curator, "Four", "spoiler: true")
    corrections = f"""
        [[review]]
        movie = "heat-1996"
        review = "{file_with(curator, "Three").stem}"
        quote = "Three is the word"
        draft = true

        [[mention]]
        movie = "Heat (1996)"
        quote = "Four is the word for the acting"
        aspect = "acting"
        polarity = "negative"
        add = true
    """
    curator.write({"corrections.toml": corrections})

    bring(curator, name, table("Heat (1995)"))
    curator.imports("a.csv")

    assert folders(curator) == ["heat-1995"]
    monkeypatch.chdir(curator.root)
    built = CliRunner().invoke(main, ["build", "--strict"], catch_exceptions=False)
    assert built.exit_code == 0, built.output
    shown = (curator.root / "_site/data/reviews.csv").read_text()
    assert not any(text in shown for text in texts[:3])
    assert [r.spoiler for r in curator.read()["Heat", 1995] if r.text == texts[3]] == [True]
    assert "acting" in (curator.root / "_site/data/mentions.csv").read_text()


@pytest.mark.parametrize("has_folder", [False, True])
def test_credits_and_the_poster_follow_a_film_that_gains_a_year(curator, has_folder):
    bring(curator, "a.csv", f"movie,review\nHeat,{ROBBERY}")
    curator.write({"reviews/heat/movie.toml": 'title = "Heat"\ndirector = ["Ada Reel"]\n'})
    curator.write({"reviews/heat/poster.jpg": "A picture", "content/movies/heat.md": "Intro"})
    if has_folder:
        bring(curator, "b.csv", f'movie,year,review\nHeat,1995,"{SUBPLOTS}"')
    assert "moved from reviews/heat/" in bring(
        curator, "a.csv", f"movie,review\nHeat (1995),{ROBBERY}"
    )
    assert (list(curator.read()), folders(curator)) == ([("Heat", 1995)], ["heat-1995"])
    movie = curator.movies["heat-1995"]
    assert (movie.director, movie.poster) == (("Ada Reel",), "reviews/heat-1995/poster.jpg")
    assert (curator.root / "content/movies/heat-1995.md").read_text() == "Intro"


def test_a_review_that_moves_to_a_remake_leaves_the_first_film_as_it_was(curator):
    table = f'movie,url,review\nDune (1984),https://e.org/1,{ROBBERY}\nDune (1984),https://e.org/2,"{SUBPLOTS}"'
    bring(curator, "a.csv", table)
    mark(curator, ROBBERY, "spoiler: true")
    bring(curator, "a.csv", table.replace("1984", "2021", 1))
    found = {
        film: [(r.text, r.spoiler) for r in reviews] for film, reviews in curator.read().items()
    }
    assert found == {("Dune", 1984): [(SUBPLOTS, False)], ("Dune", 2021): [(ROBBERY, True)]}


def test_import_does_not_publish_a_folder_that_is_held_back_by_its_name(curator):
    curator.write({"reviews/trash/old.md": "A binned note."})
    bring(curator, "a.csv", f"movie,review\nTrash,{ROBBERY}")
    assert curator.verdicts() == {("Trash", None): [(ROBBERY, None)]}


def test_a_movie_file_in_another_case_still_holds_its_film_back(curator):
    curator.write({"reviews/e/Movie.toml": 'title = "E"\nyear = 2000\ndraft = true\n'})
    bring(curator, "a.csv", f"movie,year,director,review\nE,2000,Ada Reel,{ROBBERY}")
    assert (curator.read(), folders(curator)) == ({}, ["e"])


def test_the_ledger_holds_no_path_and_no_words(curator):
    table = f"movie,author,url,review\nHeat,Ann Pike,https://e.org/1,{ROBBERY}"
    bring(curator, "home/secret.csv", table)
    file_with(curator, ROBBERY).unlink()
    curator.imports("home/secret.csv")
    stored = b"".join(curator.stored().values()).lower()
    assert not any(word in stored for word in (b"home", b"secret", b"pike", b"e.org", b"robbery"))


@pytest.mark.parametrize("hide", ["draft", "delete"])
@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", "Seven,9/10,Mine.\nUp,1/10,Sad.", "Se7en,9/10,Mine.\nUp,1/10,Sad."),
        ("a.csv", "Heat (1959),9/10,Mine.", "Heat (1995),9/10,Mine."),
        (
            "a.csv",
            "Heat,9/10,Mine took me to this and it was awful.",
            "Heat,9/10,Mine once took me to this and it was just awful.",
        ),
        ("a.md", "Haet (1995)\nrating: 9/10\n---\nMine.", "Heat (1995)\n---\nMine, rewritten."),
    ],
)
def test_a_hidden_review_with_no_id_stays_hidden_when_corrected(curator, hide, name, before, after):
    start = "movie,rating,review\n" if name == "a.csv" else "---\ntitle: "
    bring(curator, name, start + before)
    if hide == "draft":
        mark(curator, "Mine", "draft: true")
    else:
        file_with(curator, "Mine").unlink()
    bring(curator, name, start + after)
    assert not any("Mine" in text for text in curator.texts())


def test_a_letterboxd_entry_is_followed_when_its_title_and_text_both_change(curator):
    bring(curator, "march.csv", export({"Heat": ROBBERY}))
    mark(curator, ROBBERY, "spoiler: true")
    bring(curator, "april.csv", export({"Heat": SUBPLOTS}).replace(",Heat,", ",Hitze,"))
    assert list(curator.read()) == [("Hitze", 1995)]
    assert (curator.only().text, curator.only().spoiler) == (SUBPLOTS, True)


def test_a_row_that_is_edited_and_made_private_at_once_leaves_the_site(curator):
    bring(curator, "a.csv", "movie,review,draft\nHeat,The acting is superb.,no")
    output = bring(curator, "a.csv", "movie,review,draft\nHeat,The acting is fine I guess.,yes")
    assert "so it is made a draft" in output
    assert curator.texts() == []


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_review_that_may_be_a_hidden_one_stays_hidden_when_its_film_is_shown(curator, is_deleted):
    bring(curator, "a.csv", f"movie,review,draft\nHeat,{ROBBERY},no")
    hide_film(curator, ROBBERY)
    if is_deleted:
        file_with(curator, ROBBERY).unlink()
        bring(curator, "b.csv", f"movie,review\nHeat,Wow. {ROBBERY} Truly.")
    else:
        bring(curator, "a.csv", "movie,review,draft\nHeat,The bank robbery is the best bit.,yes")
    curator.write({"reviews/heat/movie.toml": 'title = "Heat"\n'})
    assert curator.texts() == []


def test_a_renamed_copy_is_known_when_another_source_brings_it_edited(curator):
    bring(curator, "a.csv", f"movie,review\nHeat,{ROBBERY}")
    file_with(curator, ROBBERY).rename(curator.root / "reviews/heat/mine.md")
    bring(curator, "b.csv", f"movie,review\nHeat,{ROBBERY} Truly.")
    assert (curator.only().id, curator.only().text) == ("mine", f"{ROBBERY} Truly.")


def table_of(columns, values, text, rating="8/10"):
    """A table in which only the review of Heat changes. `values` has {} for each row's number."""
    rows = [("Heat", rating, text), ("Fog", "1/10", "Wet."), ("Snow", "2/10", "Cold.")]
    lines = (f'{values.format(n)},{f},{r},"{t}"\n' for n, (f, r, t) in enumerate(rows, 1))
    return f"{columns},movie,rating,review\n{''.join(lines)}"


@pytest.mark.parametrize(
    "key",
    [
        ("review_id", "{}"),
        ("url", "https://e.org/{}"),
        ("author,date", "Ann,2024-03-0{}"),
        ("watched", "2024-03-0{}"),
    ],
    ids=str,
)
@pytest.mark.parametrize("name", ["march.csv", "april.csv"])
def test_a_rewritten_review_is_followed_whatever_the_export_is_called(curator, key, name):
    bring(curator, "march.csv", table_of(*key, ROBBERY))
    mark(curator, ROBBERY, "spoiler: true")
    assert "warning" not in bring(curator, name, table_of(*key, SUBPLOTS))
    curator.imports("march.csv")
    assert [(r.text, r.spoiler) for r in curator.read()["Heat", None]] == [(SUBPLOTS, True)]


def test_a_rewritten_post_is_followed_in_a_blog_with_a_new_name(curator):
    for blog, text in ("blog-march", ROBBERY), ("blog-april", SUBPLOTS):
        posts = {"Heat": text, "Fog": "Wet.", "Snow": "Cold."}
        curator.write({f"{blog}/{film} (1995).md": words for film, words in posts.items()})
        curator.imports(blog)
    assert curator.texts() == ["Cold.", SUBPLOTS, "Wet."]


def test_a_letterboxd_review_with_no_diary_entry_is_followed_in_a_new_export(curator):
    for name, text in ("march.csv", ROBBERY), ("april.csv", SUBPLOTS):
        bring(curator, name, export({"Heat": text}).removesuffix("2024-03-01\n"))
    assert curator.texts() == [SUBPLOTS]


def test_a_rating_that_is_changed_back_is_followed_through_dated_exports(curator):
    for month, rating in enumerate(["8/10", "6/10", "8/10", ""]):
        bring(curator, f"{month}.csv", table_of("url", "https://e.org/{}", ROBBERY, rating))
        assert curator.read()["Heat", None][0].rating_text == (rating or None)


def rated_essay(rating, ending, others=()):
    rows = [f'Heat,{rating},"{ESSAY} {ending}"', *(f"{film},1/10,Wet." for film in others)]
    return "\n".join(["movie,rating,review", *rows])


@pytest.mark.parametrize("others", [[], ["Fog"]])
def test_a_rating_that_is_changed_back_is_followed_though_half_the_export_is_edited(
    curator, others
):
    for month, rating in enumerate(["5/10", "9/10", "5/10"]):
        output = bring(curator, f"{month}.csv", rated_essay(rating, "Yes. " * month, others))
        assert "warning" not in output
        assert curator.read()["Heat", None][0].rating_text == rating


def test_an_earlier_rating_from_a_source_that_may_be_another_is_named_once(curator):
    bring(curator, "a.csv", rated_essay("5/10", "", ["Fog"]))
    bring(curator, "b.csv", rated_essay("9/10", "", ["Rain"]))
    output = bring(curator, "c.csv", rated_essay("5/10", "", ["Snow"]))
    assert "this source gives an earlier rating, so the later one stays" in output
    assert "warning" not in curator.imports("c.csv")
    assert curator.read()["Heat", None][0].rating_text == "9/10"
    curator.imports("c.csv", "--overwrite", file_with(curator, ESSAY))
    assert curator.read()["Heat", None][0].rating_text == "5/10"


def test_overwriting_a_viewing_that_the_curator_wrote_in_makes_it_a_viewing_again(curator):
    bring(curator, "a.csv", "movie,watched,review\nHeat,2024-03-01,", "--diary")
    [path] = curator.root.glob("reviews/heat/*.md")
    imported = path.read_text("utf-8")
    path.write_text(f"{imported}{ROBBERY}\n", "utf-8")
    curator.imports("a.csv", "--overwrite", path)
    assert (curator.texts(), path.read_text("utf-8").strip()) == ([], imported.strip())


def test_two_tables_that_share_one_numbered_review_are_still_two_sources(curator):
    for name, text in ("a.csv", ROBBERY), ("b.csv", SUBPLOTS):
        bring(curator, name, f'review_id,movie,review\n1,Heat,Hot.\n2,Heat,"{text}"')
    assert curator.texts() == [SUBPLOTS, "Hot.", ROBBERY]


def test_numbers_are_not_trusted_once_an_unchanged_row_has_moved(curator):
    bring(curator, "a.csv", f"id,movie,review\n1,Fog,Wet.\n2,Heat,{ROBBERY}\n3,Snow,Cold.")
    bring(curator, "a.csv", f'id,movie,review\n1,Snow,Cold.\n2,Heat,"{SUBPLOTS}"')
    assert curator.texts() == ["Cold.", SUBPLOTS, ROBBERY, "Wet."]


@pytest.mark.parametrize("name", ["march.csv", "april.csv"])
@pytest.mark.parametrize("key", [("date", "2024-03-0{}"), ("place", "Home")], ids=str)
def test_a_draft_that_is_rewritten_in_a_table_with_no_key_stays_hidden(curator, key, name):
    bring(curator, "march.csv", table_of(*key, ROBBERY))
    mark(curator, ROBBERY, "draft: true")
    assert "so it is added as a draft" in bring(curator, name, table_of(*key, SUBPLOTS))
    assert curator.texts() == ["Cold.", "Wet."]
    assert file_with(curator, ROBBERY) != file_with(curator, SUBPLOTS)


@pytest.mark.parametrize("line", ["draft: true", "spoiler: true", "author: Al"])
@pytest.mark.parametrize("text", [ROBBERY, ROBBERY.replace("best", "finest")])
def test_a_review_that_was_typed_in_by_hand_keeps_its_marks_when_imported(curator, line, text):
    curator.write({"reviews/heat-1995/mine.md": f"---\n{line}\n---\n{ROBBERY}"})
    output = bring(curator, "a.csv", export({"Heat": text}))
    assert ("it may be the" in output) == (text != ROBBERY)
    curator.imports("a.csv")
    shown = curator.read().get(("Heat", 1995), [])
    assert len(shown) == (0 if "draft" in line else len({ROBBERY, text}))
    assert all(review.spoiler == ("spoiler" in line) for review in shown)


def test_a_review_that_may_be_a_spoiler_on_the_site_is_folded_too(curator):
    bring(curator, "a.csv", f"movie,rating,review\nHeat,1/10,{ROBBERY}")
    mark(curator, ROBBERY, "spoiler: true")
    bring(
        curator, "b.csv", "movie,review\nHeat,The bank robbery is the top action scene ever shot."
    )
    assert [review.spoiler for review in curator.read()["Heat", None]] == [True, True]


@pytest.mark.parametrize("hide", ["draft", "delete"])
def test_a_hidden_review_stays_hidden_when_its_year_and_both_ends_change(curator, hide):
    bring(curator, "a.csv", f"movie,rating,review\nHeat,1/10,{ROBBERY}")
    if hide == "draft":
        mark(curator, ROBBERY, "draft: true")
    else:
        file_with(curator, ROBBERY).unlink()
    bring(curator, "b.csv", f"movie,review\nHeat (1995),Wow. {ROBBERY} Truly.")
    assert curator.texts() == []


def test_a_film_that_was_moved_into_a_drafts_folder_is_not_published_again(curator):
    bring(curator, "a.csv", export({"Heat": ROBBERY, "Fog": "Wet."}))
    (curator.root / "reviews/drafts").mkdir()
    (curator.root / "reviews/heat-1995").rename(curator.root / "reviews/drafts/heat-1995")
    assert "the draft reviews/drafts/heat-1995/" in curator.imports("a.csv")
    assert curator.texts() == ["Wet."]


def test_an_authors_undated_rewrite_is_kept_beside_the_old_text_with_a_warning(curator):
    bring(curator, "a.csv", f"movie,author,review\nHeat,Ann,{ROBBERY}")
    assert "both are kept" in bring(curator, "a.csv", f'movie,author,review\nHeat,Ann,"{SUBPLOTS}"')
    assert curator.texts() == [SUBPLOTS, ROBBERY]


def test_a_far_year_moves_only_the_sources_own_reviews_and_says_so(curator):
    bring(curator, "a.csv", f"movie,review\nFog (1999),{ROBBERY}")
    bring(curator, "b.csv", "movie,review\nFog (1999),Wet.")
    output = bring(curator, "a.csv", f"movie,review\nFog (1995),{ROBBERY}")
    assert "reviews/fog-1999/: the source now calls this film Fog (1995), but" in output
    assert curator.verdicts() == {("Fog", 1995): [(ROBBERY, None)], ("Fog", 1999): [("Wet.", None)]}
