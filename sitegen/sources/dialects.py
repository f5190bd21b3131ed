"""The syntax of Hugo, Jekyll, Pelican, WordPress and Obsidian, as Markdown that stands alone."""

import re
from itertools import zip_longest

QUOTE_TAG = re.compile(r"<(/?)(?i:blockquote)(?:\s[^<>]*+)?>")
_PARAGRAPH_END = re.compile(r"\n[ \t]*+\n|<br|</p>", re.I)
_PROGRAM = re.compile(
    r"<(script|style)\b(?:(?!<\1).)*?</\1>|```(?:dataview|query|base).*?(?:```|\Z)"
    r"|\{\{[<%][^{}]*+\}\}|\{\{ ?(?:site|page)\.[^{}]*+\}\}|\{%-? ?[a-z][^{}]*%\}|\{:[ .#][^{}]*+\}"
    r"|(?<=\()\{(?:static|attach|filename)\}",
    re.I | re.S,
)
_MEANINGFUL = re.compile(
    r"(?:\[|\{\{[<%] ?|\{%-? ?)(/ ?|end)?(spoiler|(?:block)?quote)"
    r"(?:(?:=| \w++=)[^\[\]{}]*+\]|\](?![(\[])|\b[^\[\]{}]*+\}\}?)",
    re.I,
)
_SHORTCODE = re.compile(r"\[/?([a-z][\w-]*+)( \w++=[^\[\]]*+|[ =]https?://[^\[\]]*+)?\](?!\()")
_FIGURE = re.compile(r'\{\{[<%] ?(?:figure|img|image) [^{}]*?src="([^"{}]*+)"[^{}]*+\}\}')
_LIQUID_PATH = re.compile(r"\{\{ ?[\"']([^\"'{}]*+)[\"'] ?\|[^{}]*+\}\}")
_LINK_TO_NOWHERE = re.compile(r"(?<!!)\[([^\[\]]*+)\]\(\)")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]")
_CALLOUT = re.compile(r"^> ?\[!(\w++)\][-+]?(.*+)((?:\n>.*+)*+)", re.M)
_HIGHLIGHT = re.compile(r"(?<![\w=])==(?=\w)([^=\n]++)(?<=\S)==(?!=)")
_BLOCK_ID = re.compile(r" \^[a-z0-9]{6}$", re.M)


def tidy(markup: str) -> str:
    """Return Markdown without other tools' syntax, or a quote left open."""
    if "{" in markup:
        markup = _LIQUID_PATH.sub(r"\1", _FIGURE.sub(r"![](<\1>)", markup))
    if "{" in markup or "[/" in markup:
        markup = _MEANINGFUL.sub(_as_tag, markup)
    if "{" in markup or "```" in markup or "</" in markup:
        markup = _LINK_TO_NOWHERE.sub(r"\1", _PROGRAM.sub("", markup))
    if "[" in markup:
        markup = _WIKI_LINK.sub(_without_wiki_link, _CALLOUT.sub(_without_callout, markup))
        markup = _without_shortcodes(markup)
    if "==" in markup or " ^" in markup:
        markup = _BLOCK_ID.sub("", _HIGHLIGHT.sub(r"<mark>\1</mark>", markup))
    return _close_quotes(markup).strip()


def _as_tag(shortcode: re.Match[str]) -> str:
    name = "spoiler" if shortcode[2].lower() == "spoiler" else "blockquote"
    return f"</{name}>" if shortcode[1] else f"<{name}>"


def _without_shortcodes(markup: str) -> str:
    """Any name makes a shortcode if it has attributes or is closed. "[sic]" has neither."""
    closed = {"gallery", *re.findall(r"\[/([\w-]++)\]", markup)}
    return _SHORTCODE.sub(lambda code: "" if code[2] or code[1] in closed else code[0], markup)


def _without_callout(callout: re.Match[str]) -> str:
    """A callout is typed as a quotation, but holds the writer's own words."""
    kind, title, body = callout[1].lower(), callout[2].strip(), callout[3]
    if kind in ("quote", "cite"):
        return f"> {title}{body}"
    text = "\n".join([title, *(line[1:].removeprefix(" ") for line in body.split("\n"))])
    return f"<spoiler>\n\n{text}\n\n</spoiler>" if kind.startswith("spoiler") else text


def _without_wiki_link(link: re.Match[str]) -> str:
    """An embedded image stays. Another embedded note is not part of the review."""
    if not link[1]:
        return link[3] or link[2]
    return f"![](<{link[2]}>)" if re.search(r"\.\w{3,4}$", link[2]) else ""


def _close_quotes(markup: str) -> str:
    """A quotation that is left open ends at a mistyped closing tag, or else with its paragraph."""
    open_tags: list[re.Match[str]] = []
    for tag in QUOTE_TAG.finditer(markup):
        if not tag[1]:
            open_tags.append(tag)
        elif open_tags:
            open_tags.pop()
    pieces, kept = [], 0
    for opening, closing in zip_longest(open_tags[::2], open_tags[1::2]):
        if closing:
            pieces += [markup[kept : closing.start()], "</blockquote>"]
            kept = closing.end()
        elif end := _PARAGRAPH_END.search(markup, opening.end()):
            pieces += [markup[kept : end.start()], "</blockquote>"]
            kept = end.start()
        else:
            pieces.append(markup[kept : opening.start()])
            kept = opening.end()
    return "".join([*pieces, markup[kept:]])
