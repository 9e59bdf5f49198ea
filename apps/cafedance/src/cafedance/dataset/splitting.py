"""Splits by source video, so that nothing in the test split has a neighbour in time in the training split."""

from collections.abc import Iterable, Mapping

from scipy.cluster.hierarchy import DisjointSet

_TEST_SHARE, _FEWEST_FOR_A_TEST = 0.2, 3


def split_sources(cultures: Mapping[str, str], alike: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From each digest's culture, which is empty if nothing of it is kept, to its split.

    Sources that share footage go together. The hash decides, so a source keeps its split as the dataset grows. Only a
    culture that would have nothing to train on, or three sources and nothing to test on, has one moved.
    """
    groups = DisjointSet(cultures)
    for a, b in alike:
        groups.merge(a, b)
    by_culture: dict[str, list[str]] = {}
    for first in sorted(min(group) for group in groups.subsets()):
        by_culture.setdefault(max(cultures[digest] for digest in groups.subset(first)), []).append(first)
    tested = set()
    for firsts in by_culture.values():
        count = sum(int(first[:8], 16) < _TEST_SHARE * 16**8 for first in firsts)
        tested.update(firsts[: min(max(count, len(firsts) >= _FEWEST_FOR_A_TEST), len(firsts) - 1)])
    return {digest: "test" if min(groups.subset(digest)) in tested else "train" for digest in cultures}
