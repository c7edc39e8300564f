"""Reads AsciiDoc as Asciidoctor does.

Asciidoctor needs Ruby and gives no offsets, so this package reads the text. It follows no include, and it reads each
branch of a conditional.
"""
