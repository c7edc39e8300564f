import re
from collections.abc import Iterator
from itertools import pairwise

from plainly.oracle.document import Document
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_LEAD = r"\W*(?:(?:and|but|so|now|ok|okay|well|then),? )?"
_AUXILIARY = r"(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have|had)(?:n't)?"
_LABEL = re.compile(
    rf"{_LEAD}(?:(?:the|our|my|its|your|their|those|these|that|one|best|worst|first|next|biggest) "
    rf"(?!.*\b{_AUXILIARY}\b)"
    r"[\w' -]{2,40}|honestly|result|translation|sounds? \w+(?: \w+){0,3}(?:, right)?|why|how)\?$",
    re.IGNORECASE,
)
_OPEN = re.compile(rf"{_LEAD}(?:why|what|how|where|when|who|which)\b", re.IGNORECASE)
_CLOSED = re.compile(rf"{_LEAD}{_AUXILIARY} ", re.IGNORECASE)
_PITCH = re.compile(
    rf"{_LEAD}(?:need|want|looking for|ready to|curious|worried about|struggling|forgot|prefer)\b", re.I
)
_YES_OR_NO = re.compile(
    r"(?:yes|no|nope|yep|not (?:at all|quite|really|exactly|even close|yet|anymore|necessarily|always)|absolutely|"
    r"of course|definitely|probably(?: not)?|maybe|perhaps|sure|hardly|barely|mostly|sort of|kind of|you bet|"
    r"it (?:is|does|did|can|was|depends)(?: not|n't)?)(?=[,.!:;]| ?[—–]|$)|(?:the )?(?:short )?answer\b",
    re.IGNORECASE,
)
_REASSURES = re.compile(r"(?:no problem|no worries|don't (?:be|worry)|(?:it )?turns out|simple|easy|just|then)\b", re.I)
_SUPPOSES = re.compile(rf"{_LEAD}(?:what )?(?:if|about)\b", re.IGNORECASE)
# The writer wants the reader's answer.
_ASKS_THE_READER = re.compile(
    r"\b(?:(?:do|did|are|were|have|would|could|can|will)(?:n't)? you|(?:should|shall|can|may|do|am) I|should we|"
    r"how about|your (?:thoughts|opinion|preference))\b",
    re.IGNORECASE,
)
_GOES_ON_ASKING = re.compile(r"(?:if (?:so|not|yes|no)|for example|e\.g\.|please|let me know|see|I)\b", re.IGNORECASE)
_PAGE_OF_QUESTIONS = re.compile(r"faq|q ?& ?a|question|checklist|template|troubleshoot", re.IGNORECASE)
_MOST_FOR_RHETORIC = 3  # With more paragraphs that open with a question, the page is a list of questions.


@rule("rhetorical-question", Document, levels="WWWWE", is_habit=True, needs_paragraph=True)
def rhetorical_question(document: Document, settings: Settings) -> Iterator[Problem]:
    """Do not ask a question that your next words answer.

    The question only delays the fact. A question for the reader passes, and so does a list of questions and answers.

    Bad: The result? Builds take four seconds.
    Good: Builds now take four seconds.
    """
    asking = [one for one in document.paragraphs if any(each.text.endswith("?") for each in one.sentences)]
    if not asking:
        return
    headings = [block.prose.text for block in document.outline.blocks if block.role == "heading"]
    has_questions = sum(one.sentences[0].text.endswith("?") for one in asking) > _MOST_FOR_RHETORIC or any(
        map(_PAGE_OF_QUESTIONS.search, [*headings, document.path.rpartition("/")[2]])
    )
    for paragraph in asking:
        is_in_a_series = sum(one.text.endswith("?") for one in paragraph.sentences) > 1
        for question, answer in pairwise(paragraph.sentences):
            is_an_entry = question is paragraph.sentences[0] and (has_questions or paragraph.block.role == "item")
            if question.text.endswith("?") and "?" not in answer.text:
                yield from _answered(question, answer, is_an_entry, is_in_a_series)


def _answered(question: Sentence, answer: Sentence, is_an_entry: bool, is_in_a_series: bool) -> Iterator[Problem]:
    text = question.text
    if _ASKS_THE_READER.search(text) or _GOES_ON_ASKING.match(answer.text) or not answer.text.strip(f"{ATOM}."):
        return
    # In a comment, a question is a note of the author's own doubt.
    is_free = not is_an_entry and question.block.home == "page"
    is_sure = bool(_LABEL.match(text) or (is_free and _CLOSED.match(text) and _YES_OR_NO.match(answer.text)))
    is_sure |= is_free and bool(_REASSURES.match(answer.text))
    is_likely = is_free and not is_in_a_series and bool(_OPEN.match(text)) and not _SUPPOSES.match(text)
    if is_sure or is_likely or (is_free and not is_in_a_series and (_PITCH.match(text) or _SUPPOSES.match(text))):
        message = "The next words answer this question. Drop it, and state the fact."
        yield Problem(question.span(), message, is_minor=not is_sure and not is_likely)
