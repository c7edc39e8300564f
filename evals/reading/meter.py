"""Runs a writer command, which reports no tokens, and notes the size of its prompt and its answer.

Usage: python meter.py LOG PROGRAM [ARGUMENT]...
"""

import subprocess
import sys

if __name__ == "__main__":
    prompt = sys.stdin.buffer.read()
    done = subprocess.run(sys.argv[2:], input=prompt, stdout=subprocess.PIPE)
    with open(sys.argv[1], "a", encoding="utf-8") as log:
        log.write(f"{len(prompt)} {len(done.stdout)}\n")
    sys.stdout.buffer.write(done.stdout)
    sys.exit(done.returncode)
