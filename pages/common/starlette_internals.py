"""Every use of Starlette's private parts. Check these before raising its upper bound."""

from starlette.formparsers import MultiPartParser


def keep_uploads_in_memory() -> None:
    """Or an upload over 1 MB would pass through a temporary file."""
    MultiPartParser.spool_max_size = 0
