"""What the coefficients are called: a and b, w and b, or θ₀ and θ₁."""

# The letter of the slopes, and the intercept's name.
NOTATIONS = {"ab": ("a", "b"), "wb": ("w", "b"), "theta": ("θ", "θ₀")}

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_notation = "ab"


def notation() -> str:
    return _notation


def set_notation(key: str) -> None:
    global _notation
    _notation = key


def letter() -> str:
    """For the coefficients in general."""
    return NOTATIONS[_notation][0]


def symbols(size: int, intercept: bool, *, scaled: bool = False) -> list[str]:
    """One for each term. A prime marks a scaled coefficient, which is not in the table's units."""
    slope, constant = NOTATIONS[_notation]
    count = size - intercept
    if count == 1 and _notation != "theta":
        names = [slope]
    else:
        names = [f"{slope}{at}".translate(_SUBSCRIPTS) for at in range(1, count + 1)]
    if intercept:
        names.insert(0, constant)
    return [f"{name}′" for name in names] if scaled else names
