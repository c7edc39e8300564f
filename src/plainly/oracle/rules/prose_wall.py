from collections.abc import Iterator

from plainly.oracle.document import Document
from plainly.oracle.rule import Problem, rule
from plainly.settings import Settings

_DENSE_PARAGRAPH_WORDS = 40
_WALL_WORDS = 120


@rule("prose-wall", Document, levels="--E--", aliases=("prose_wall",), whole_text=True)
def prose_wall(document: Document, settings: Settings) -> Iterator[Problem]:
    """Break a long reply up with a list.

    A reader scans a reply, and dense paragraphs hide its points. A wall is a text with no list or table that has over
    120 words in paragraphs of 40 words or more.

    Bad: The deploy failed at the second step. The new image has no certificate for the proxy. The health probe got no answer for two minutes. The controller then stopped the rollout and kept the old pods. No user saw an error during that time. The old pods still serve all traffic.

    The cause is a change in the base image. Its new version keeps certificates in another place. Our build still copies them to the old place. The tests did not catch this because they use no proxy. The same fault is in the worker image.

    The repair has three steps, and the order of the steps matters. Copy the certificates to the new place in both images. Add a test that goes through the proxy. Then deploy again, first to the test cluster and then to production.
    Good: The deploy failed at the second step. No user saw an error, and the old pods still serve all traffic.

    - The new base image keeps certificates in another place, but our build copies them to the old place.
    - So the new image and the worker image have no certificate for the proxy.
    - The health probe got no answer for two minutes, and the controller stopped the rollout.
    - The tests use no proxy, so they did not catch this.

    To repair it, do these steps in order:

    1. Copy the certificates to the new place in both images.
    2. Add a test that goes through the proxy.
    3. Deploy again, first to the test cluster and then to production.
    """  # noqa: E501
    if any(block.role in ("item", "table") for block in document.outline.blocks):
        return
    sizes = {paragraph: sum(s.word_count for s in paragraph.sentences) for paragraph in document.paragraphs}
    dense = [paragraph for paragraph, size in sizes.items() if size >= _DENSE_PARAGRAPH_WORDS]
    words = sum(sizes[paragraph] for paragraph in dense)
    if words > _WALL_WORDS:
        message = f"Put the separate points in a list. The text has {words} words in dense paragraphs."
        yield Problem(dense[0].sentences[0].span(), message)
