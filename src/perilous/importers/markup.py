"""Other tools' HTML as Markdown. Nothing that it links to or embeds is ever fetched."""

import html
import re
from html.parser import HTMLParser

import nh3

_BLOCKS = {"p", "div", "blockquote", "ul", "ol", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*"}
_KEPT = {*_BLOCKS, *_MARKS, "li", "br", "tr", "td", "th", "a", "img"}
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_MOST_TAGS = 1_000
# Foundry's links to other documents, and its rolls in running text.
_LINK = re.compile(r"@\w{1,20}\[([^\[\]]{0,200})\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]]{1,100})\]\](?:\{[^{}]{0,200}\})?")


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.opened: list[tuple[int, str]] = []
        self.in_list = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _MARKS or tag == "a":
            self.opened.append((len(self.parts), dict(attrs).get("href") or ""))
        elif tag in _BLOCKS:
            self.parts.append(" " if self.in_list else "\n\n")
        else:
            self.in_list += tag == "li"
            self.parts.append({"li": "\n- ", "br": "\n", "tr": "\n", "img": " (a picture, not kept) "}.get(tag, " "))

    def handle_endtag(self, tag: str) -> None:
        if (tag in _MARKS or tag == "a") and self.opened:
            start, address = self.opened.pop()
            inner, mark = "".join(self.parts[start:]), _MARKS.get(tag, "")
            # Markdown's marks must touch the words that they hold.
            if words := inner.strip():
                after = f" ({address})" if address.startswith("http") and address != words else ""
                self.parts[start:] = [inner.replace(words, f"{mark}{words}{mark}{after}", 1)]
        elif tag == "li":
            self.in_list -= 1
        elif tag in _BLOCKS:
            self.parts.append(" " if self.in_list else "\n\n")

    def handle_data(self, data: str) -> None:
        self.parts.append(re.sub(r"\s+", " ", data))


def from_html(text: str) -> str:
    """Text with no tags in it keeps its own line breaks."""
    if text.count("<") > _MOST_TAGS:
        # Parsing takes time by the square of the nesting, so a text with this many loses its formatting instead.
        text = _TAG.sub(" ", text)
    if text.count("<") <= _MOST_TAGS and _TAG.search(text):
        writer = _Writer()
        writer.feed(nh3.clean(text, tags=_KEPT, attributes={"a": {"href"}}, link_rel=None))
        writer.close()
        text = "".join(writer.parts)
    else:
        text = html.unescape(re.sub(r"&#[0-9]{10,}", "", text))
    text = _ROLL.sub(r"\1", _LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], text))
    lines = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def plain(text: str) -> str:
    """One line, without emphasis, for the fields that are not Markdown."""
    return " ".join(re.sub(r"(?<![\w*])\*+(?=\S)|(?<=[^\s*])\*+(?![\w*])", "", from_html(text)).split())


def paragraphs(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(text for text in texts if text))
