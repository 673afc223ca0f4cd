"""Live tables: runs a command, commits it, and tells the listeners."""

from perilous.hosting.host import Host, NewTable
from perilous.hosting.limits import Limits
from perilous.hosting.listening import Listener, News
from perilous.hosting.live import LiveTable

__all__ = ["Host", "Limits", "Listener", "LiveTable", "NewTable", "News"]
