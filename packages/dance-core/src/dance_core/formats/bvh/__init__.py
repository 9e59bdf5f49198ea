"""BVH files, as Blender reads them: degrees, an order for each joint, and positions that replace the offset."""

from dance_core.formats.bvh.reading import read_bvh
from dance_core.formats.bvh.writing import write_bvh

__all__ = ["read_bvh", "write_bvh"]
