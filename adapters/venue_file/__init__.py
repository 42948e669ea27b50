"""The venue file: TOML as people save it, read into a `Directory`."""

from adapters.venue_file.loader import load, sample, sample_text

__all__ = ["load", "sample", "sample_text"]
