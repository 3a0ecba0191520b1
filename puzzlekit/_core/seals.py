"""Marks in the files that puzzlekit writes, by which any later edit shows."""

import hashlib


def digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def sealed(page: bytes) -> bytes:
    """A web page, with its mark as a last line."""
    return page + f"<!-- puzzlekit {digest(page)} -->\n".encode()


def is_untouched_page(content: bytes) -> bool:
    return sealed(content.rpartition(b"<!-- puzzlekit ")[0]) == content
