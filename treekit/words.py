"""Text for the reader, in any layer. ``use_language`` chooses its language."""

TRANSLATIONS: dict[str, str] = {}


def _(text: str, /, **values: object) -> str:
    """The text in the spoken language, or else in English, with its ``{fields}`` filled in."""
    text = TRANSLATIONS.get(text, text)
    return text.format(**values) if values else text
