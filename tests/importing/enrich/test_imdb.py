"""`sitegen enrich` on invented rows in the layout of IMDb's dumps."""

import gzip
import tracemalloc

import pytest

DUMPS = {
    "title.basics": r"""
        tconst|titleType|primaryTitle|originalTitle|isAdult|startYear|endYear|runtimeMinutes|genres
        tt0000001|movie|"Quoted|"Quoted|0|\N|\N|\N|\N
        tt0000002|short|Night Ferry|Night Ferry|0|1999|\N|9|Short
        tt0000003|movie|Night Ferry|Night Ferry|0|1999|\N|90|Drama,Film-Noir
        tt0000004|movie|Still Summer|L'Été immobile|0|1974|\N|90|Drama
        tt0000005|tvEpisode|Pilot|Pilot|0|2005|\N|40|Comedy
        tt0000006|movie|Tide|Tide|0|2021|\N|90|Drama
        tt0000007|movie|Tide|Tide|0|2021|\N|90|Horror""",
    "title.crew": r"""
        tconst|directors|writers
        tt0000001|\N|\N
        tt0000003|nm0000001,nm0000002|nm0000003
        tt0000006|nm0000001|\N""",
    "title.principals": r"""
        tconst|ordering|nconst|category|job|characters
        tt0000003|1|nm0000003|actress|\N|["Captain"]
        tt0000003|2|nm0000003|actress|\N|["Her twin"]
        tt0000003|3|nm0000002|actor|\N|\N
        tt0000003|4|nm0000001|director|\N|\N""",
    "name.basics": r"""
        nconst|primaryName|birthYear|deathYear|primaryProfession|knownForTitles
        nm0000001|Ada Reel|\N|\N|director|tt0000003
        nm0000002|Bo Frame|\N|\N|actor|tt0000003
        nm0000003|Zoë Cut|\N|\N|actress|tt0000003""",
}


def dump(name):
    lines = DUMPS[name].strip().splitlines()
    return "".join(line.strip().replace("|", "\t") + "\n" for line in lines).encode()


@pytest.fixture(autouse=True)
def dumps(site, films):
    films(dict.fromkeys(["Night Ferry (1999)", "L’été immobile", "tt0000005", "Tide (2021)"]))
    site.write({f"imdb/{name}.tsv.gz": gzip.compress(dump(name)) for name in DUMPS})


@pytest.mark.parametrize("path", ["imdb", "imdb/title.basics.tsv.gz", "imdb/name.basics.tsv.gz"])
def test_the_dumps_are_joined(enrich, facts, path):
    output = enrich(path)
    assert facts("Night Ferry (1999)") == {
        "director": ["Ada Reel", "Bo Frame"],
        "cast": ["Zoë Cut", "Bo Frame"],
        "genres": ["Drama", "Film-Noir"],
        "imdb_id": "tt0000003",
    }
    assert facts("L’été immobile") == {"year": 1974, "genres": ["Drama"], "imdb_id": "tt0000004"}
    assert facts("tt0000005")["title"] == "Pilot"
    assert 'it could be Tide (2021) by Ada Reel [imdb_id = "tt0000006"]; Tide' in output


def test_one_unpacked_dump_gives_what_it_has(site, enrich, facts):
    site.write({"data.tsv": dump("title.basics").replace(b"\n", b"\r\n")})
    assert "credits are missed without title.crew.tsv.gz" in enrich("data.tsv")
    assert facts("Night Ferry (1999)")["genres"] == ["Drama", "Film-Noir"]


def test_a_dump_that_is_cut_short_changes_nothing(site, enrich, snapshot):
    whole = gzip.compress(dump("name.basics") * 1000)
    site.write({"imdb/name.basics.tsv.gz": whole[:-20]})
    before = snapshot(site.root)
    assert "name.basics.tsv.gz: it is cut short" in enrich("imdb", status=1)
    assert snapshot(site.root) == before


def test_a_large_dump_is_not_held_in_memory(site, enrich, facts):
    enrich("imdb", "--dry-run")  # Importing the libraries is not to be counted.
    header, _, rows = dump("title.principals").partition(b"\n")
    with gzip.open(site.root / "imdb/title.principals.tsv.gz", "wb", compresslevel=1) as file:
        filler = b"tt0000009\t1\tnm0000009\tactor\t\\N\t" + b"x" * 1000 + b"\n"
        file.writelines([header + b"\n", *[filler * 1000] * 50, rows])
    tracemalloc.start()
    try:
        enrich("imdb")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert facts("Night Ferry (1999)")["cast"] == ["Zoë Cut", "Bo Frame"]
    assert peak < 10_000_000
