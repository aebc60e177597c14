import pytest

from glossator.errors import InputError
from glossator.files import decode, write_whole

JAPANESE = "ここで $T$ は反応器の温度である．\n流量を $q$ とする．\n"
WESTERN = "The Damköhler number is measured at 20 °C.\nIt is small.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(JAPANESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp", "iso2022_jp")]
    + [(WESTERN, name) for name in ("utf-8", "latin-1", "utf-16-le")]
    + [("5 μm, 2 Ω, 0°", "utf-8")],
)
def test_every_encoding_and_line_end_gives_the_same_text(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "a") == text


def test_binary_data_is_refused_by_name():
    with pytest.raises(InputError, match="blob is not text"):
        decode(bytes(range(256)) * 8, "blob")


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError, match="cannot write"):
        write_whole(tmp_path / "taken", b"x")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
