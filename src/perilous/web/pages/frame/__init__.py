"""What the pages are built on. docs/pages.md shows how to use it."""

from perilous.web.pages.frame.answers import document, fragment, read_fields
from perilous.web.pages.frame.page import Page
from perilous.web.pages.frame.parts import Shown, region, screen, sheet

__all__ = ["Page", "Shown", "document", "fragment", "read_fields", "region", "screen", "sheet"]
