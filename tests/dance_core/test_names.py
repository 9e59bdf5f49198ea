import pytest

from dance_core.errors import DanceError
from dance_core.names import choose


@pytest.mark.parametrize("typed", ["hip-hop", "Hip Hop", "HIP_HOP", "hiphop", " hip\u2013hop "])
def test_case_and_punctuation_do_not_matter(typed):
    assert choose("style", typed, ["house", "hip-hop"]) == "hip-hop"


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(DanceError, match="no style 'huose'. Did you mean 'house'"):
        choose("style", "huose", ["house", "hip-hop"])
