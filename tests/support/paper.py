"""Reads PDFs back."""

import io

from pypdf import PdfReader

from perilous.printing import press


def squeezed(text):
    """Without case, spaces or break points, since a line can end anywhere."""
    return "".join(text.replace("\u200b", "").casefold().split())


class Pdf:
    """`"text" in pdf` asks whether it is printed there."""

    def __init__(self, data):
        self.pages = PdfReader(io.BytesIO(data)).pages
        self.texts = [squeezed(page.extract_text()) for page in self.pages]
        self.text = "".join(self.texts)

    def __contains__(self, text):
        return squeezed(text) in self.text

    @property
    def size(self):
        return round(self.pages[0].mediabox.width), round(self.pages[0].mediabox.height)


def on_paper(*handouts, paper="a4"):
    printed = press.typeset(press.job(handouts, paper))
    assert printed.warning == ""
    return Pdf(printed.pdf)
