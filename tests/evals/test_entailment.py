from evals.arms.entailment import support

TEXT = (
    "# Jobs\n\nIt holds 500 jobs. The worker starts at noon. It stops\nafter an hour.\n- Logs stay for a week\n- Done"
)


def asked(fact, scores):
    excerpts = []

    def entails(excerpt, _):
        excerpts.append(excerpt)
        return scores[len(excerpts) - 1]

    return support(TEXT, fact, entails), excerpts


def test_the_judge_reads_the_nearest_sentence_and_stops_when_it_finds_the_fact():
    assert asked("A log stays for a week.", [0.9]) == (0.9, ["- Logs stay for a week"])


def test_the_excerpt_grows_and_the_best_score_counts():
    score, excerpts = asked("The worker stops after an hour.", [0.1, 0.4, 0.2])
    assert score == 0.4
    assert excerpts[:2] == ["It stops after an hour.", "The worker starts at noon. It stops after an hour."]


def test_an_empty_text_supports_nothing():
    assert support(" \n", "The job runs.", lambda text, fact: 1.0) == 0
