"""A text file's bytes as UTF-8."""

from core.errors import UserError
from core.i18n import tr
from core.table import arrow, cell_bytes

LEGACY_ENCODINGS = ("gb18030", "cp1252")  # With more of them, French is misread.

_UTF8 = ("ascii", "utf-8", "utf-8-sig")
_ENCODINGS = (*_UTF8, "utf-16", "utf-16-le", "utf-16-be", "utf-32", *LEGACY_ENCODINGS)
_EVIDENCE_BYTES = 2**20


def decoded(content: bytes, chosen: str | None) -> tuple[bytes, str]:
    """The text, and the encoding that it was in."""
    import chardet

    encoding = chosen or chardet.detect(
        _past_plain_text(content),
        max_bytes=_EVIDENCE_BYTES,
        include_encodings=_ENCODINGS,
        compat_names=False,
    ).get("encoding")
    if encoding is None:
        raise UserError(tr("This is not a text file or a workbook, so there is no table to read."))
    try:
        if encoding not in _UTF8:
            return content.decode(encoding).encode(), encoding
        arrow.from_utf8([content]).validate(full=True)  # It only needs checking.
    except (LookupError, ValueError) as error:
        message = tr("The file is not {encoding} text. Choose another encoding.", encoding=encoding)
        raise UserError(message) from error
    return content, encoding


def _past_plain_text(content: bytes) -> bytes:
    """The stretch where ASCII first ends, since a file's only accent may be in its last row."""
    start = 0
    for piece in cell_bytes.pieces(content):
        if not piece.isascii():
            return content[start : start + 2 * _EVIDENCE_BYTES]
        start += len(piece)
    return content[:_EVIDENCE_BYTES]
