"""The Party screen."""

from perilous.web.pages.frame import screen

party = screen("party", "party/party.html", title="Party", bars=["player", "gm"], order=40, icon="party")
