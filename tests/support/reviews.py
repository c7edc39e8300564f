"""A scripted reviewer."""

import re


def is_review(prompt):
    return "<verdict-" in prompt


def rewrites_in(prompt):
    """The rewrite of each pair, by id."""
    key = key_of(prompt)
    return dict(re.findall(rf'<pair-{key} id="(\d+)">.*?<rewrite-{key}>\n(.*?)\n</rewrite-{key}>', prompt, re.DOTALL))


def key_of(prompt):
    return re.findall(r'<verdict-(\w+) id="ID">', prompt)[-1]


def verdict(prompt, pair_id, meaning="same", reading="fine", why="Nothing differs."):
    key = key_of(prompt)
    return f'<verdict-{key} id="{pair_id}">\nWhy: {why}\nMeaning: {meaning}\nReading: {reading}\n</verdict-{key}>\n'


def review(prompt, *, changed=(), worse=(), skipped=()):
    """Each argument has words that mark a rewrite. Each other rewrite passes."""

    def on(pair_id, text):
        if found := [words for words in changed if words in text]:
            return verdict(prompt, pair_id, "changed", why=f'"{found[0]}" is wrong.')
        if any(words in text for words in worse):
            return verdict(prompt, pair_id, reading="worse", why="It is garbled.")
        return "" if any(words in text for words in skipped) else verdict(prompt, pair_id)

    return "".join(on(*pair) for pair in rewrites_in(prompt).items()) or "I have no verdict."
