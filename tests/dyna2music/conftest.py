import pytest

from dyna2music import Dyna2Music


@pytest.fixture(scope="session")
def model():
    return Dyna2Music(device="cpu")
