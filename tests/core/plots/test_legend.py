from hypothesis import given
from hypothesis import strategies as st

from core.plots.legend import arrange
from core.plots.scene import Key
from core.plots.text_size import abridged

KEYS = [
    Key(("exact",), "Exact fit", "ŷ = 7.6e−16 x + 1.043"),
    Key(("descent",), "Epoch 10,116", "R² = 0.53"),
    *(Key((f"rows/{at}",), f"City {at}") for at in range(30)),
]


@given(width=st.integers(1, 400), count=st.integers(1, 32), most_rows=st.integers(1, 5))
def test_a_key_is_shown_whole_or_counted_and_none_overlap(width, count, most_rows):
    rows = arrange(KEYS[:count], width, len, most_rows)
    assert len(rows) <= most_rows
    for row in rows:
        ends = [left + 4 + len(key.text) for key, left in row]
        assert all(
            end <= after
            for end, after in zip(ends, [*(e.left for e in row[1:]), width], strict=True)
        )
    texts = [key.text for row in rows for key, _ in row]
    whole = [text for text in texts if any(text in (key.text, key.in_full) for key in KEYS)]
    assert texts in (whole, [*whole, f"{count - len(whole)} more"])
    assert len(texts) > len(whole) or len(whole) in (0, count)


def test_long_names_that_differ_only_at_the_end_still_differ_when_cut():
    assert abridged("City of Springfield number 12", 10, 1) == "City of Spring…12"
    assert abridged("华东地区软件研发中心第一分部", 10, 1) == "华东地区软件研…分部"
    assert abridged("Springfield 12", 10, 1) == "Springfield 12"


def test_details_show_where_there_is_room():
    assert arrange(KEYS[:1], 40, len)[0][0].key.text == "Exact fit: ŷ = 7.6e−16 x + 1.043"
    assert arrange(KEYS[:1], 30, len)[0][0].key.text == "Exact fit"


def test_no_row_is_added_as_the_epochs_go_by():
    def height(label, width):
        return len(arrange([KEYS[0], Key(("descent",), label)], width, len))

    assert all(height("Start", width) == height("Epoch 1,000", width) for width in range(20, 80))
