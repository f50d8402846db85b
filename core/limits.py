"""The largest table that SlopeLab takes."""

from core.errors import UserError
from core.i18n import tr

MAX_ROWS = 20_000_000
MAX_COLUMNS = 2_000
MAX_BYTES = 2 * 1024**3


def check_size(rows: int = 0, columns: int = 0, size: int = 0) -> None:
    if rows > MAX_ROWS:
        raise UserError(tr("The table is past the limit of 20 million rows."))
    if columns > MAX_COLUMNS:
        raise UserError(tr("The table is past the limit of 2,000 columns."))
    if size > MAX_BYTES:
        raise UserError(tr("The data is past the limit of 2 GB."))
