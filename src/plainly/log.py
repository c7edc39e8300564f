"""Logs: to standard error, quiet by default, and with no change to the logging of a program that imports plainly."""

import logging
import sys
from typing import Any

import structlog

_logger = logging.getLogger("plainly")
_logger.addHandler(logging.NullHandler())

log: Any = structlog.wrap_logger(
    _logger,
    processors=[
        structlog.stdlib.filter_by_level,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.KeyValueRenderer(key_order=["timestamp", "level", "event"]),
    ],
    wrapper_class=structlog.stdlib.BoundLogger,
)


def show_logs() -> None:
    _logger.addHandler(logging.StreamHandler(sys.stderr))
    _logger.setLevel(logging.DEBUG)
