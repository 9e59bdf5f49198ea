import pytest

from cyclestardance.blend import parse_blend
from dance_core.aist import STYLES
from dance_core.errors import DanceError

NAMES = list(STYLES.values())


@pytest.mark.parametrize(
    ("typed", "blend"),
    [
        ("Ballet Jazz", {"ballet-jazz": 1}),
        ("pop", {"popping": 1}),
        ("hip_hop", {"middle-hip-hop": 1}),
        ("locking,house", {"locking": 0.5, "house": 0.5}),
        ("locking:0.7, house: 0.3,", {"locking": 0.7, "house": 0.3}),
        ("locking:0,7,house:0,3", {"locking": 0.7, "house": 0.3}),
        ("locking:70%,house:30%,krump:0", {"locking": 0.7, "house": 0.3}),
    ],
)
def test_blends(typed, blend):
    assert parse_blend(typed, NAMES) == pytest.approx(blend)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("loking", "Did you mean 'locking'"),
        ("locking:0.7,house", "every style or to none"),
        ("locking:much", "must be a number"),
        ("locking:-1", "from 0 up"),
        ("locking:nan", "from 0 up"),
        ("", "No style has a share"),
    ],
)
def test_mistakes(typed, message):
    with pytest.raises(DanceError, match=message):
        parse_blend(typed, NAMES)
