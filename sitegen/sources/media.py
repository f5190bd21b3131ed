"""Translate a blog's figures into HTML, and its embedded videos and players into links."""

import re
from html import escape, unescape

_ARGUMENT = re.compile(r"""(?:([\w-]++) ?= ?)?(?:"([^"]*+)"|'([^']*+)'|([^\s"',]++))""")
_SHORTCODE = re.compile(  # of Hugo, Liquid or WordPress
    r"(?:\{\{[<%]|\{%-?) ?(?:include )?(figure|img|image|youtube|vimeo|video|audio|embed)"
    r"(?:\.html|\.liquid)? ([^{}]*?)/?-?[>%]\}\}?"
    r"|\[(youtube|vimeo|video|audio)(?= \w++=|[ =]https?://)[ =]([^\[\]]*+)\](?:\[/\3\])?",
    re.I,
)
_CAPTIONED = re.compile(
    r"\[caption\b([^\[\]]*+)\]\s*+((?:<a [^<>]*+>)?<img [^<>]*+>(?:</a>)?)"
    r"((?:(?!\[/?caption).)*+)\[/caption\]",
    re.S,
)
_PLAYER = re.compile(
    r"<(iframe|video|audio|embed)\b([^<>]*+)>(?:((?:(?!</?\1).)*+)</\1>)?", re.I | re.S
)
_EMBEDDED_ADDRESS = re.compile(
    r"\[embed\b[^\[\]]*+\]\s*+(https?://[^\s\[]++)\s*+\[/embed\]"
    r'|(?<=<div class="wp-block-embed__wrapper">)\s*+(https?://[^\s<]++)'
    r"|!\[[^\[\]]*+\]\((https?://(?:www\.)?(?:youtube\.com|youtu\.be|vimeo\.com)/[^\s()]++)\)"
)
_WIKI_IMAGE = re.compile(r"!\[\[([^\[\]|]+\.(?!md\b)\w{3,4})(?:\|([^\[\]]*+))?\]\]")
_WATCH = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}
_PLAYER_ADDRESS = re.compile(
    r"//(?:www\.|player\.)?(youtube|vimeo)(?:-nocookie)?\.com/(?:embed|video)/(?!videoseries)([\w-]+)"
)


def with_standard_media(markup: str) -> str:
    """Turn a blog's syntax for images into plain Markdown or HTML, and its videos into links."""
    markup = _SHORTCODE.sub(_from_shortcode, markup)
    markup = _CAPTIONED.sub(_captioned_image, markup)
    markup = _WIKI_IMAGE.sub(_wiki_image, markup)
    markup = _PLAYER.sub(_from_player, markup)
    return _EMBEDDED_ADDRESS.sub(lambda found: _link(found[found.lastindex or 0]), markup)


def _arguments(text: str) -> dict[str, str]:
    """Read a tag's name="value" pairs. The first value without a name is stored under ""."""
    found: dict[str, str] = {}
    for argument in _ARGUMENT.finditer(text):
        value = argument[2] or argument[3] or argument[4] or ""
        found.setdefault((argument[1] or "").lower(), unescape(value))
    return found


def _first(arguments: dict[str, str], *names: str) -> str:
    return next((arguments[name] for name in names if arguments.get(name)), "")


def _from_shortcode(shortcode: re.Match[str]) -> str:
    name = (shortcode[1] or shortcode[3]).lower()
    arguments = _arguments(shortcode[2] or shortcode[4] or "")
    address = _first(arguments, "src", "image_path", "path", "url", "mp4", "mp3", "id", "")
    if name in ("figure", "img", "image") and "." in address:
        image = f'<img src="{escape(address)}" alt="{escape(arguments.get("alt", ""))}">'
        parts = (arguments.get(part) for part in ("title", "caption", "attr"))
        return _figure(image, "<br>".join(filter(None, parts)))
    if (site := arguments.get("provider", name)) in _WATCH and re.fullmatch(r"[\w-]+", address):
        address = _WATCH[site] + address
    return _link(address, arguments.get("title", "")) or shortcode[0]


def _captioned_image(shortcode: re.Match[str]) -> str:
    arguments, image, caption = shortcode.groups()
    return _figure(image, caption.strip() or _arguments(arguments).get("caption", ""))


def _figure(image: str, caption: str) -> str:
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>" if caption else image


def _wiki_image(embed: re.Match[str]) -> str:
    """Turn Obsidian's ![[still.png|Text]] into a Markdown image, with the text as its alt text."""
    alt = re.sub(r"(?:^|\|)\d+(?:x\d+)?$", "", embed[2] or "")
    return f"![{alt}](<{embed[1]}>)"


def _from_player(player: re.Match[str]) -> str:
    source = re.search(r"<source\b([^<>]*+)>", player[3] or "", re.I)
    arguments = _arguments(source[1] if source else "") | _arguments(player[2])
    return _link(_first(arguments, "src", "data-src"), arguments.get("title", "")) or player[0]


def _link(address: str, title: str = "") -> str:
    """Return an HTML link to a video, or "" if its address is not on the web.

    The link has the class "video", so that its words are not analysed as part of the review.
    """
    if known := _PLAYER_ADDRESS.search(address):
        address = _WATCH[known[1]] + known[2]
    address = f"https:{address}" if address.startswith("//") else address
    if not re.match(r"https?://\S+$", address):
        return ""
    label = title or re.sub(r"^https?://(?:www\.)?", "", address)
    label = re.sub(r"[*_`~\[\]]", r"\\\g<0>", escape(label, quote=False))
    return f'<a class="video" href="{escape(address)}">{label}</a>'
