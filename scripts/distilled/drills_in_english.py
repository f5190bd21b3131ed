"""Model-written English sentences that teach what real reviews show too seldom.

Each frame is filled with every kind of noun, so that the student learns the construction, and
learns that naming a part of a film is no opinion of it.
"""

import random
from collections.abc import Iterator
from math import nan
from typing import NamedTuple

from sitegen.methods.distilled.network import ASPECTS
from sitegen.model import Credits

NOUNS = {
    "overall": "film, movie",
    "acting": "acting, cast, performances, lead actor",
    "direction": "direction, directing",
    "story": "story, plot, ending, characters, storyline, premise",
    "script": "script, screenplay, dialogue, writing, jokes",
    "music": "music, score, songs, soundtrack",
    "cinematography": "cinematography, photography, camera work, lighting, visuals",
    "effects": "special effects, effects, cgi, animation",
    "editing": "editing, pacing",
    "choreography": "choreography, dancing, action scenes, stunts, fights, set pieces",
    "design": "sets, costumes, production design, make-up, locations",
    "": "food, service, staff, decor, seats, subtitles",
}
GOOD = """good, great, excellent, superb, wonderful, beautiful, brilliant, inspired, convincing,
memorable, impressive, engaging, original, believable, fine, strong, gorgeous, stunning, amazing,
clever, sharp, gripping, lovely, interesting, effective, polished, exciting, enjoyable, fresh,
terrific, outstanding, solid, special, compelling, coherent, satisfying, moving, funny, subtle"""
BAD = """bad, poor, terrible, awful, dreadful, boring, dull, weak, clumsy, flat, wooden, lazy,
predictable, forgettable, bland, tedious, messy, annoying, sloppy, disappointing, confusing, thin,
lifeless, ugly, silly, stale, slow, stiff, muddled, distracting, cheesy, lame, uneven, amateurish"""
BETTER = "better, stronger, tighter, sharper, more interesting, more convincing, less dull, smarter"
GENRES = "horror, war, crime, murder mystery, disaster, monster, romantic, family, zombie, revenge"

# {n} is a noun, {be} its verb, {good} and {bad} adjectives.
PRAISE = """
the {n} {be} {good} | {good} {n} | the {n} {be} not {bad} | the {n} {be} n't {bad} at all
the {n} {be} not {bad} at all | the {n} {be} never {bad} | the {n} {be} far from {bad}
the {n} {be} anything but {bad} | the {n} {be} by no means {bad} | the {n} {be} not half bad
the {n} {be} not only {good} but {good} | the {n} {be} not just {good} , but {good}
the {n} {be} nothing short of {good} | the {n} {be} nothing if not {good}
i have no complaints about the {n} | no problem with the {n} | nothing wrong with the {n}
i can not fault the {n} | ca n't complain about the {n} | it is hard to fault the {n}
the {n} could not have been {better} | the {n} could n't be {better}
the {n} could hardly be better | i have never seen {better} {n} | the {n} did n't disappoint
the {n} never disappoints | the {n} never fails to impress | i ca n't praise the {n} enough
i ca n't get enough of the {n} | the {n} {be} {better} than i expected
i did n't expect the {n} to be so {good} | i was n't expecting such {good} {n}
the {n} {be} insanely {good} | the {n} {be} terribly good | the {n} {be} awfully good
the {n} {be} so damn {good} | i loved the {n} | i adored the {n}
i wish every film had {n} this {good} | the {n} saves | the {n} makes up for | the {n} redeems
saved by the {n} | redeemed by the {n} | worth seeing for the {n} | the {n} {be} the best part
the {n} {be} top notch | the {n} {be} spot on | the {n} {be} second to none | the {n} blew me away
the {n} {be} to die for | the {n} gave me chills | the {n} deserves an oscar | the {n} aged well
the {n} still holds up | the {n} steals the show | you ca n't help but love the {n}
the {n} {be} nothing but {good} | no doubt the {n} {be} {good} | not a single {bad} {n}
there is nothing {bad} about the {n} | the {n} could n't be more {good}
the {n} {be} {good} without being {bad} | saved by the {good} {n} | the {n} {be} simple but {good}
the {n} {be} too {good} for words | they do n't make {n} like this anymore
i ca n't recommend the {n} enough | you wo n't regret it | the {n} {be} n't {bad}
the {n} {be} not too {bad} | the {n} {be} hardly {bad} | i was never bored by the {n}
the {n} {be} well worth it | no one could fault the {n} | nobody can deny the {n} {be} {good}
i can recommend the {n} | i would recommend the {n} | i ca n't recommend the {n} highly enough
you ca n't beat the {n} | the {n} ca n't be beat | you ca n't go wrong with the {n}
the {n} {be} {good} and not too {bad} | the {n} {be} worth every penny | the prices are low
the food is cheap | the portions are huge | no wait at all | i ca n't wait to see it again
"""
FAULT = """
the {n} {be} {bad} | {bad} {n} | the {n} {be} not {good} | the {n} {be} n't {good}
the {n} {be} n't very {good} | the {n} {be} never {good} | the {n} {be} hardly {good}
the {n} {be} barely {good} | the {n} {be} rarely {good} | the {n} {be} far from {good}
the {n} {be} anything but {good} | the {n} {be} less than {good} | the {n} {be} not exactly {good}
the {n} {be} neither {good} nor {good} | the {n} {be} by no means {good}
the {n} {be} not that {good} | the {n} {be} not only {bad} but {bad}
the {n} {be} nothing short of {bad} | the {n} {be} not | nothing about the {n} {be} {good}
none of the {n} {be} {good} | there is nothing {good} about the {n}
i do n't think the {n} {be} {good} | i would n't call the {n} {good}
i ca n't say the {n} {be} {good} | nobody will like the {n} | nobody would enjoy this {n}
what a {bad} , {bad} {n} | no one could enjoy the {n}
i did n't like the {n} | i never liked the {n} | i did n't care for the {n} | not a fan of the {n}
i was n't impressed by the {n} | i hated the {n} | the {n} could have been {better}
the {n} could 've been a lot {better} | the {n} could be {better}
the {n} should have been {better} | the {n} could have been so {good}
the {n} might have been {good} | the {n} should have been {good} | the {n} would have been {good}
the {n} needed to be {better} | i wish the {n} had been {better} | i wish the {n} were {better}
i wish the {n} was {good} | if only the {n} were {better} | if only the {n} had been {good}
it needs {better} {n} | i expected {better} {n} | i expected more from the {n}
i was hoping for {better} {n} | the {n} {be} not as {good} as i had hoped
the {n} fails to be {good} | the {n} tries to be {good} | the {n} leaves a lot to be desired
the {n} left me cold | the {n} did nothing for me | the {n} {be} too long | the {n} {be} too loud
the {n} {be} all over the place | the {n} drags | the {n} {be} nothing special
the {n} {be} nothing to write home about | the {n} {be} a letdown | the {n} {be} pretty {bad}
the {n} {be} incredibly {bad} | the {n} could not have been worse | can not save the {n}
ca n't make up for the {n} | let down by the {n} | wasted on the {n} | ruined by the {n}
undermined by the {n} | the {n} has n't aged well | the {n} have n't aged well
the {n} {be} the weak link | the {n} falls flat | the {n} makes no sense | the {n} needs work
the {n} {be} nothing but {bad} | can not hide the {bad} {n} | ca n't save the {bad} {n}
could n't overcome the {bad} {n} | is not enough to redeem the {bad} {n}
it would be {good} if the {n} were {good} | it would have been {good} with {better} {n}
the {n} could n't be more {bad} | not a single {good} {n} | the {n} {be} supposed to be {good}
the {n} {be} just not {good} enough | the {n} {be} no longer {good} | the {n} used to be {good}
the {n} {be} {good} on paper | the {n} {be} mediocre at best | the {n} {be} not worth it
the {n} {be} too {bad} to be {good} | i did n't find the {n} {good} | the {n} {be} n't {good} either
i ca n't recommend the {n} | i can not recommend this {n} | i could n't recommend the {n} to anyone
i would n't recommend the {n} | i do n't recommend it | i ca n't recommend it
i really ca n't recommend this one | i ca n't praise the {n} | i ca n't stand the {n}
i ca n't forgive the {n} | i could n't enjoy the {n} | no one will love the {n}
the {n} {be} below average | the {n} {be} not up to par | the prices are too high
the portions are small | the food is cold | the meat is raw | the {n} looks cheap
the {n} took forever
"""
NO_OPINION = """
the {n} | {n} | the {n} {be} | as for the {n} | and the {n} | then there is the {n} | a {genre} film
a {genre} movie | a {genre} story | this is a {genre} film | it is a {genre} movie
the {n} {be} by someone else | the {n} {be} in french | we talked about the {n} | i saw it on {day}
watched it on {day} | we went on a {day} | watched with my sister | second viewing | saw it at home
"""
# These hold a word of opinion, and give none.
NOT_YET = """
i expected {good} {n} | i was expecting {good} {n} | we hoped for {good} {n}
i was told the {n} {be} {good} | i had heard that the {n} {be} {bad} | everyone promised {good} {n}
so {be} the {n} {good} ? | will the {n} be {good} ? | i went in hoping for {good} {n}
{who} says , " the {n} {be} {bad} " | " your {n} {be} {bad} , " {who} yells at him
{who} tells her : " that is the most {bad} {n} i have ever seen "
"""
# What happens in a film, with the names of its parts in their other senses.
EVENTS = """
{who} plots a {grim} {crime} | the brothers plot their {grim} {crime} | {who} is cast out of town
the elders cast her aside after a {grim} {crime} | {who} casts a {grim} curse on them
{who} has an old score to settle | {who} scores a goal | {who} sets a {grim} trap
{who} runs off in the other direction | {who} meets a {grim} fate | {who} is shot in a {crime}
the pills have {grim} effects on {who} | {who} starts acting like a {grim} tyrant
the plot involves a {grim} {crime} | the story follows {who} after a {grim} {crime}
in the film {who} commits a {grim} {crime} | the story is about {who} and a {grim} {crime}
{who} faces the music after the {crime} | they plot to cover up the {grim} {crime}
"""
WHO = "he, she, the king, a poor farmer, the detective, her cruel uncle, a lonely girl, the gang"
GRIM = "terrible, horrible, brutal, bitter, nasty, awful, cruel, deadly, dreadful, wicked, clever"
ROLES = "king, queen, farmer, detective, uncle, widow, doctor, gangster, teacher, soldier, nurse"
CRIMES = "murder, robbery, revenge, escape, betrayal, war, kidnapping, attack, heist, feud"
# {x} is the director or one of the cast.
PERSON_PRAISE = """{x} is {good} | {x} was {good} | i thought {x} was {good} | {x} does a {good} job
{x} has never been better | {x} is at the top of their game | {good} work from {x}"""
PERSON_FAULT = """{x} is {bad} | {x} was {bad} | i found {x} {bad} | {x} does a {bad} job
{x} has never been worse | {x} is not {good} here | {bad} work from {x}"""
# {x} and {y} are two of the cast. The sign of the opinion of each is given.
TWO_PEOPLE = {
    (1, -1): """{x} outshines the {bad} {y} | {x} upstages a {bad} {y} | {x} acts {y} off the screen
    {x} is far better than the {bad} {y} | the {bad} {y} is no match for {x}
    unlike the {bad} {y} , {x} is {good} | a {good} {x} can not cover for the {bad} {y}""",
    (1, 0): """{y} plays a {grim} {role} , and {x} is {good} | {y} is the {role} ; {x} is {good}
    {x} is {good} as the man who meets {y} | {y} stars as the {role} , with a {good} {x}""",
    (-1, 0): """{y} plays a {grim} {role} , and {x} is {bad} | {y} is the {role} ; {x} is {bad}
    {x} is {bad} as the woman who marries {y} | {y} stars as the {role} , with a {bad} {x}""",
}
# Two opinions in one sentence, with the sign of each: {x} and {y} are whole drills.
PAIRS = {
    (1, -1): """{x} , but {y} | {x} but {y} | {y} , but {x} | {x} ; {y} | {y} , yet {x}
    while {y} , {x} | although {x} , {y} | {good} {n} , {bad} {m} | {bad} {m} {good} {n}
    {good} {n} {bad} {m}
    {good} {n} can not save the {bad} {m} | the {good} {n} {be} wasted on the {bad} {m}
    {good} {n} let down by {bad} {m} | the {good} {n} makes up for the {bad} {m}
    despite the {bad} {m} , {x} | {n} : {good} , {m} : {bad}
    {m} : {bad} , {n} : {good} | {n} {good} {m} {bad}
    even the {good} {n} ca n't hide the {bad} {m} | {x} and {y}""",
    (1, 0): """i liked the {n} more than the {m} | unlike the {m} , the {n} {be} {good}
    the {good} {n} suits the {m} | as for the {n} , i adored it""",
    (1, 1): """the {n} and the {m} are {good} | {good} {n} and {m} | i loved the {n} and the {m}""",
    (-1, -1): """the {n} and the {m} are {bad} | {bad} {n} and {m}
    neither the {n} nor the {m} is {good}""",
}
# Praise {x} and fault {y}, of one aspect or of two: only their subjects tell which.
TWO_MINDS = """{x} , but {y} | {x} but {y} | {y} , but {x} | {y} but {x} | {x} ; {y} | {y} , yet {x}
while {y} , {x} | although {x} , {y} | {x} , though {y} | {x} , while {y} | {x} and {y}"""
DAYS = "monday, tuesday, wednesday, thursday, friday, saturday, sunday, a plane, dvd, tv"

# How people write in film diaries.
SLANG_PRAISE = """
{it} slaps | {it} rules | {it} rocks | {it} rips | {it} goes hard | {it} goes so hard
{it} is a banger | {it} is fire | {it} is peak | {it} is goated | {it} is iconic | {it} ate
{it} slays | {it} is chef 's kiss | {it} is elite | {it} is unreal | {it} is everything
obsessed with {it} | {it} wrecked me | {it} destroyed me in the best way | {it} had me in tears
{it} had me hooked | {it} gets better every time | {it} has my whole heart
{it} has no right being this good | banger | absolute cinema | peak cinema | no notes
instant classic | new favourite | new favorite | comfort movie | what a picture | what a ride
cried my eyes out | would watch again | hell yeah | ca n't stop thinking about it | still perfect
loved every second | a blast | so much fun | so cute | never gets old | i never wanted it to end
the time flew by | not a dull moment | do n't miss it
😍 | 😍 😍 | 🥰 | 👍 | 👍 👍 | 👏 👏 👏 | 🔥 | 🔥 🔥 🔥 | ❤ | ❤ ❤ ❤ | 💖
💯 | 🤩 | 👌 | 🙌 | 😊 | 🏆 | 🐐
so rewatchable | endlessly rewatchable
"""
SLANG_FAULT = """
{it} is mid | {it} is so mid | {it} is meh | {it} is cringe | {it} is trash | {it} sucks
{it} is a slog | {it} is a snooze | {it} is a snoozefest | {it} is a hot mess | {it} is a chore
{it} is overrated | {it} is overhyped | {it} is not it | {it} put me to sleep | {it} lost me
{it} did n't land | {it} did n't work for me | {it} aged like milk | {it} runs out of steam | mid
meh | yikes | ugh | yawn | nope | hard pass | not for me | never again | fell asleep | zzz
could n't finish it | turned it off | i walked out | i left early | gave up halfway | skip it
kept checking my watch | i want my two hours back | i do n't get the hype | thanks , i hate it
who asked for this | i wanted to like it | do n't bother | save your money | what a waste
👎 | 👎 👎 👎 | 💩 | 🤮 | 🤢 | 😴 | 😴 😴 😴 | 🥱 | 💤 | 🗑 | 🙄 | 😡 | 😒 | 😞 | 🤦 | 😠
"""


BOTH = 3  # in place of a sign


class Drill(NamedTuple):
    text: str
    sign: float  # of the whole: 1, -1, 0 for no opinion, or NaN for two minds
    signs: dict[str, int]  # by aspect, where we know
    credits: Credits = Credits()
    people: dict[str, int] | None = None  # the sign of the opinion of each person
    language: str = "en"


def english_drills(
    count: int, good: list[str], bad: list[str], names: list[str]
) -> Iterator[Drill]:
    """`good` and `bad` are further adjectives, so that no frame is learned for a few alone."""
    rng = random.Random(0)

    def fill(frames: str, noun: str, **given: str) -> str:
        frame = rng.choice(frames.strip().replace("\n", "|").split("|")).strip()
        if rng.random() < 0.3:
            frame = frame.replace("ca n't", "can not").replace("wo n't", "will not")
            frame = frame.replace("n't", "not")
        choices = {"good": GOOD, "bad": BAD, "better": BETTER, "genre": GENRES, "day": DAYS}
        if rng.random() < 0.35:
            choices |= {"good": rng.choice(good), "bad": rng.choice(bad)}
        choices |= {"who": WHO, "grim": GRIM, "crime": CRIMES, "role": ROLES}
        choices["it"] = f"it, this, this movie, the {noun}"
        choices["be"] = "are, were" if noun.endswith("s") else "is, was"
        given["n"] = noun
        return " ".join(
            (given.get(word[1:-1]) or pick(choices[word[1:-1]])) if word[0] == "{" else word
            for word in frame.split()
        )

    def pick(choices: str) -> str:
        return rng.choice(choices.split(",")).strip()

    def single(frames: str, sign: int) -> Drill:
        aspect = rng.choice([*NOUNS])
        text = fill(frames, noun := pick(NOUNS[aspect]))
        if not sign:
            return Drill(text, 0, dict.fromkeys(ASPECTS, 0))
        return Drill(text, sign, only({aspect: sign}) if aspect and noun in text else {})

    def pair(frames: str, signs: tuple[int, int]) -> Drill:
        aspects = rng.sample(ASPECTS[1:], 2)
        first, second = (pick(NOUNS[aspect]) for aspect in aspects)
        text = fill(frames, first, m=second, x=fill(PRAISE, first), y=fill(FAULT, second))
        known = only(dict(zip(aspects, signs, strict=True)))
        both_named = first in text and (second in text or not signs[1])
        whole = signs[0] if sum(signs) else nan
        return Drill(text, whole, known if both_named else {})

    def person(frames: str, sign: int) -> Drill:
        name, directs = rng.choice(names), rng.random() < 0.35
        text = fill(frames, "work", x=rng.choice([name, name.split()[-1]]))
        credits = Credits("", (name,)) if directs else Credits("", (), (name,))
        return Drill(
            text, sign, only({"direction" if directs else "acting": sign}), credits, {name: sign}
        )

    def two_things(frames: str, is_one_aspect: bool) -> Drill:
        aspects = [rng.choice(ASPECTS[1:])] * 2 if is_one_aspect else rng.sample(ASPECTS[1:], 2)
        first, second = (pick(NOUNS[aspect]) for aspect in aspects)
        x, y = fill("the {n} {be} {good}", first), fill("the {n} {be} {bad}", second)
        return Drill(fill(frames, "", x=x, y=y), nan, contrast(*aspects))

    def two_people(frames: str, is_one_aspect: bool) -> Drill:
        people = rng.sample(names, 2)
        director = () if is_one_aspect else (rng.choice(people),)
        first, second = (rng.choice([name, name.split()[-1]]) for name in people)
        x, y = fill(PERSON_PRAISE, "work", x=first), fill(PERSON_FAULT, "work", x=second)
        aspects = ("direction" if name in director else "acting" for name in people)
        credits = Credits("", director, tuple(name for name in people if name not in director))
        return Drill(
            fill(frames, "", x=x, y=y),
            nan,
            contrast(*aspects),
            credits,
            {people[0]: 1, people[1]: -1},
        )

    def compared(frames: str, signs: tuple[int, int]) -> Drill:
        people = rng.sample(names, 2)
        first, second = (rng.choice([name, name.split()[-1]]) for name in people)
        whole, acting = (nan, BOTH) if signs[1] else (signs[0], signs[0])
        return Drill(
            fill(frames, "", x=first, y=second),
            whole,
            only({"acting": acting}),
            Credits("", (), tuple(people)),
            {name: sign for name, sign in zip(people, signs, strict=True) if sign},
        )

    kinds = [
        (single, PRAISE, 1, 8),
        (single, FAULT, -1, 9),
        (single, NO_OPINION, 0, 2),
        (single, NOT_YET, 0, 1.5),
        (single, EVENTS, 0, 1.5),
        (person, PERSON_PRAISE, 1, 1),
        (person, PERSON_FAULT, -1, 1),
        (two_things, TWO_MINDS, True, 0.5),
        (two_things, TWO_MINDS, False, 2),
        (two_people, TWO_MINDS, True, 0.7),
        (two_people, TWO_MINDS, False, 1.5),
        (single, SLANG_PRAISE, 1, 1.5),
        (single, SLANG_FAULT, -1, 1.5),
        *((compared, frames, signs, 0.4) for signs, frames in TWO_PEOPLE.items()),
        *((pair, frames, signs, 0.7 if sum(signs) else 4) for signs, frames in PAIRS.items()),
    ]
    for make, frames, sign, _ in rng.choices(kinds, [kind[-1] for kind in kinds], k=count):
        drill = make(frames, sign)
        text = drill.text + rng.choice(["", " .", " .", " !"]) * (drill.text[-1] != "?")
        yield drill._replace(
            text=text[0].upper() + text[1:] if rng.random() < 0.7 else text.lower()
        )


def contrast(praised: str, faulted: str) -> dict[str, int]:
    return only({praised: BOTH} if praised == faulted else {praised: 1, faulted: -1})


def only(signs: dict[str, int]) -> dict[str, int]:
    return dict.fromkeys(ASPECTS, 0) | signs
