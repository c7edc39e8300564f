"""Builds the input of the tool `apply_patch`."""


def patch_of(*sections):
    return "\n".join(["*** Begin Patch", *sections, "*** End Patch\n"])


def adding(name, text):
    return "\n".join([f"*** Add File: {name}", *_signed("+", text)])


def replacing(name, old, new):
    """`old` is whole lines."""
    return "\n".join([f"*** Update File: {name}", "@@", *_signed("-", old), *_signed("+", new)])


def _signed(sign, text):
    return [sign + line for line in text.splitlines()]
