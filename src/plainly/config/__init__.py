"""Builds the settings from flags, variables and files."""

from plainly.config.loading import Config, load_config

__all__ = ["Config", "load_config"]
