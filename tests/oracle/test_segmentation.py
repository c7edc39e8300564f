import pytest

from plainly.oracle.segmentation import count_words, sentence_ranges


@pytest.mark.parametrize(
    "marked",
    [
        "One.| Two?| Three!| Four.| uv starts here.",
        "See Fig. 4, e.g. Table 2, by Dr. Okafor and J. R. Smith of the U.S. Army.",
        "It takes 1.5 s, or max. 9 s, on v2.0.1 of the host.",
        "It takes 500 ms.| Retries add more.",
        "The pin gives 5 V.| Thus the relay draws 2 A.| Fuses protect it up to 40 °C.| Heat harms it.",
        "It was built in 1998 by J. Smith.",
        "In 1998 A. Smith built it.",
        "It uses the SDK.| Devices answer.",
        "Choose plan B.| Costs fall.",
        "It is written in C.| Compilers differ.",
        "Set it to X.| Restart the server.",
        "It has names, ports, etc. for each host, etc.| Hosts differ.",
        "See Lee et al. (2020) and No. 5 in St. Louis.",
        'It says "Stop. Wait." and ends.| It says "Go."| Then it goes.',
        "It ends (see below. It is short) here.| (So does this.)| Yes.",
        "Wait... then go.| Is it up? he asks.",
        "It is known.[1]| It is cited.",
        "One\n|Two",
    ],
)
def test_sentence_ends(marked):
    text = marked.replace("|", "")
    assert [span.of(text) for span in sentence_ranges(text)] == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("An up-to-date copy (of the (whole) file) stays.", 5),
        ("Wait 30 seconds for 5 GB or 10 %.", 6),
        ("It has 5 machines.", 4),
        ("One—two - three, pages 4–5 & more", 6),
        ("An open ( bracket hides nothing", 5),
    ],
)
def test_word_count(text, count):
    assert count_words(text) == count
