"""Keep users' text from acting on a terminal."""


def printable(text: str) -> str:
    """Return `text` with its control characters, other than newlines and tabs, spelled out."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
