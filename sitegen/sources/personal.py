"""Remove e-mail addresses, passwords and tokens from a review's author, text and links."""

import re
from urllib.parse import unquote

from sitegen.support.images import IMAGE_SUFFIXES

_EMAIL = re.compile(r"(?<![^\s<(\[,;\"'])[^\s<>()\[\],;@\"]++@[\w-]++(?:\.[\w-]++)++")
# An address in running text or in HTML. Mastodon's "@ann@example.org" is a public name, and stays.
_ADDRESS = r"(?<![\w.+%@-])[\w.+%-]++(?:@|%40|&#0*64;|&#x0*40;|&commat;)(?:[\w-]++\.)+[^\W\d_]{2,}+"
_ADDRESS_OR_LINK = re.compile(
    r"(?P<web>https?://[^\s<>\"'()\[\]]++)"
    r"|\[(?P<label>[^\[\]]*+)\]\(<?mailto:[^()]*+\)"
    r"|<a\s(?=[^<>]*mailto:)[^<>]*+>(?P<anchor>[^<>]*+)</a>"
    rf"|<(?:mailto:)?{_ADDRESS}>|(?:mailto:)?{_ADDRESS}",
    re.I,
)
_AT_SIGNS = ("@", "%40", "&#", "&commat")
_REMOVED = "(e-mail address)"
_LINK = re.compile(r"https?://[^\s<>\"'()\[\]]++", re.I)
_CREDENTIALS = re.compile(r"(?<=://)[^/?#]*@")
_PARAMETER = re.compile(r"(?:&amp;|[?&;#])([^?&;#=]++)=([^?&;#]*+)")
_LEFT_BY_REMOVAL = re.compile(r"(?<=\?)(?:&amp;|&)|\?(?=#|$)")  # the & of "?&a=1", or a last "?"
_SECRET_NAME = re.compile(
    r"token|secret|passw|passcode|signature|credential|session|sessid|apikey|accesskey|authkey|nonce"
    r"|^(?:auth|authorization|key|sig|pass|pwd?|code|jwt|sid|otp|hmac|sk|rlkey|unlockedarticlecode)$"
    r"|^xamz|^xgoog"
)


def public_name(author: str) -> str:
    """Remove an e-mail address from a name: "Ann Pike <ann@example.org>" gives "Ann Pike"."""
    if "@" not in author or not _EMAIL.search(author):
        return author
    return " ".join(re.sub(r"[<>()\[\]\"]", " ", _EMAIL.sub("", author)).split()).strip(" ,;:-")


def without_addresses(markup: str) -> str:
    """Replace each e-mail address in a text with a placeholder. A mailto link keeps its words."""

    def replacement(found: re.Match[str]) -> str:
        if found["web"] or found[0].lower().endswith(IMAGE_SUFFIXES):  # as in "still@2x.png"
            return found[0]
        words = found["label"] or found["anchor"]
        return without_addresses(words) if words else _REMOVED

    may_have_one = any(sign in markup for sign in _AT_SIGNS)  # much faster than the pattern
    return _ADDRESS_OR_LINK.sub(replacement, markup) if may_have_one else markup


def public_link(url: str) -> str:
    """Return the link without a password, a token or an e-mail address."""

    def unless_secret(parameter: re.Match[str]) -> str:
        name = re.sub(r"[^a-z]", "", unquote(parameter[1]).lower())
        value = unquote(parameter[2])
        is_secret = _SECRET_NAME.search(name) or _EMAIL.search(value) or _holds_secret(value)
        return "?" * parameter[0].startswith("?") if is_secret else parameter[0]

    url = _CREDENTIALS.sub("", url, count=1)
    public = _PARAMETER.sub(unless_secret, url)
    return url if public == url else _LEFT_BY_REMOVAL.sub("", public)


def with_public_links(markup: str) -> str:
    """Remove passwords, tokens and e-mail addresses from each web address in a text."""
    return _LINK.sub(lambda link: public_link(link[0]), markup) if "://" in markup else markup


def _holds_secret(value: str) -> bool:
    """Whether the value of a link's parameter is itself a link that has a password or a token."""
    return any(_SECRET_NAME.search(name.lower()) for name, _ in _PARAMETER.findall(value))
