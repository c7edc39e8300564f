"""The programs and APIs that write the candidates. Each follows the protocol of `plainly.writer_protocol`."""

from plainly.rewrite_loop.writers.choice import Chosen, choose_writer
from plainly.rewrite_loop.writers.stopping import stop_all

__all__ = ["Chosen", "choose_writer", "stop_all"]
