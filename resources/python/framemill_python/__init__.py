"""The Python side of engine/blocks/python."""
