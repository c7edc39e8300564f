"""The write, commit and reply gates. They know no host.

An adapter gives an event of `events` to `dispatch.decide`, and gets a `verdict.Verdict`.
"""
