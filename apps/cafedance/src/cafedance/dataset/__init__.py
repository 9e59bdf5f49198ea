"""ZDCM: from a folder of footage to a labelled dataset."""
