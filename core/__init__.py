"""Everything SlopeLab computes, reads and writes. Nothing here imports Qt."""

VERSION = "0.2.0"
