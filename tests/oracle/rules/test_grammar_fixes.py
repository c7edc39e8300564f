import pytest

from plainly.oracle.engine import examine
from tests.support.words import fixed, flagged, settings_of

NO_FIX = None

SAFE_CONTRACTIONS = {
    "It can't start, won't stop and mustn't wait.": "It cannot start, will not stop and must not wait.",
    "Can't connect.": "Cannot connect.",
    "DON'T STOP. WE'RE CLOSE. I'm here.": "DO NOT STOP. WE ARE CLOSE. I am here.",
    "We’ll call if they’ve left.": "We will call if they have left.",
    "What if it doesn't start?": "What if it does not start?",
    "What happens when the daemon doesn't answer?": "What happens when the daemon does not answer?",
    "If it fails, don't retry.": "If it fails, do not retry.",
    "It **isn't** ready.": "It **is not** ready.",
    "The job isn't done, is it?": "The job is not done, is it?",
}
UNSAFE = {
    "contraction": {
        "It's slow, and there's no cache.": "It is slow, and there is no cache.",
        "It's been removed.": "It has been removed.",
        "It's stored on disk.": "It is stored on disk.",
        "She's written the guide.": "She has written the guide.",
        "Let's try again.": NO_FIX,
        "You'd better wait.": NO_FIX,
        "They'd finished the upload.": "They had finished the upload.",
        "I'd prefer a flag.": NO_FIX,
        "Isn't the port open?": NO_FIX,
        "Why doesn't the job start?": NO_FIX,
        "Why can't I log in": NO_FIX,
        "Which files doesn't the tool read?": NO_FIX,
        "So can't the proxy do it?": NO_FIX,
        "It works, doesn't it?": NO_FIX,
        "It works, doesn't it.": NO_FIX,
        "So I am next, aren't I?": NO_FIX,
        "It ain't broken.": NO_FIX,
        "It do**esn't** run.": NO_FIX,
        "It's stopped.": NO_FIX,
        "It fails each time it's passed the same list.": NO_FIX,
        "They'd set the timer.": NO_FIX,
        "What's it do?": NO_FIX,
        "Sort it (don't want to rely on the order).": NO_FIX,
        "When it moves it's internal pointer stays.": NO_FIX,
        "There isn't a lock on it.": NO_FIX,
        "We're not gonna stop you.": NO_FIX,
        "The server's down.": NO_FIX,
        "Here's some of the usual causes.": NO_FIX,
        "That's all!": NO_FIX,
        "It's got a cache.": NO_FIX,
        "There's two ways to do it.": NO_FIX,
        "The flag let's you skip tests.": NO_FIX,
    },
    "banned-modal": {
        "You may also pass a list.": "You can also pass a list.",
        "Callers may omit the name.": "Callers can omit the name.",
        "The flag may be repeated.": "The flag can be repeated.",
        "The theme may be changed with `--theme`.": "The theme can be changed with `--theme`.",
        "The call may time out.": NO_FIX,
        "The list might also be empty.": NO_FIX,
        "The token may be stale.": NO_FIX,
        "The plugin may be installed already.": NO_FIX,
        "The row may be deleted by another worker.": NO_FIX,
        "We may drop this flag.": NO_FIX,
        "The old name may be omitted in a future release.": NO_FIX,
        "You may run out of disk space.": NO_FIX,
        "The lead may step down. A deputy may be selected through a vote.": NO_FIX,
        "You may lose your edits.": NO_FIX,
        "The file may not exist.": NO_FIX,
        "It might never finish.": NO_FIX,
        "The node may have crashed.": NO_FIX,
        "It may or may not work.": NO_FIX,
        "You may want to wait.": NO_FIX,
        "You might need a token.": NO_FIX,
        "The job may be running.": NO_FIX,
        "It may be slow, but it works.": NO_FIX,
        "It might be nice to skip the fade.": NO_FIX,
        "You might see two labels.": NO_FIX,
        "I think it might be caused by the split.": NO_FIX,
        "May I retry?": NO_FIX,
        "You should wait.": NO_FIX,
    },
    "semicolon": {
        "The cache is warm; the first call is fast.": "The cache is warm. The first call is fast.",
        "Stop the job;\nrestart it later.": "Stop the job.\nRestart it later.",
        "The key is optional; `id` is not.": "The key is optional. `id` is not.",
        "It is fast; **the** disk is idle.": "It is fast. **The** disk is idle.",
        "If it exists, we read it; otherwise, we create it.": "If it exists, we read it. Otherwise, we create it.",
        "It has two parts: a reader, which is fast; and a writer.": NO_FIX,
        "The default is five; zero for no limit.": NO_FIX,
        "It retries (the limit is five; you can raise it) on each error.": NO_FIX,
        "If it fails, the job stops; the log shows the cause.": NO_FIX,
        "The lock is held; npm waits for it.": NO_FIX,
        "The tree is clean; git ignores the rest.": NO_FIX,
        "The rule is stale; make rebuilds the target.": NO_FIX,
        "The body is lazy; requests reads it later.": NO_FIX,
        "The queue is full; workers wait for a slot.": "The queue is full. Workers wait for a slot.",
        "The map is lazy ; the list is not.": NO_FIX,
        "the map is fake; it has no rows": NO_FIX,
        "It reads the file; and it writes the log.": NO_FIX,
    },
    "latin-abbrev": {
        "Pick a store (e.g. Redis).": "Pick a store (for example, Redis).",
        "The map is lazy, i.e., it loads each key on first use.": (
            "The map is lazy. That is, it loads each key on first use."
        ),
        "The count only grows i.e. it never drops.": "The count only grows. That is, it never drops.",
        "If it is set, the map is lazy, i.e., it loads each key late.": NO_FIX,
        "It is lazy (i.e. it loads each key late).": "It is lazy (that is, it loads each key late).",
        "Use a unit (e.g. bytes) and a kind (e.g. size).": (
            "Use a unit (for example, bytes) and a kind (for example, size)."
        ),
        "It has a tag (i.e. that of the root).": NO_FIX,
        "The data is odd. e.g. a flag has two names.": NO_FIX,
        "The Smith vs. Jones data is large.": NO_FIX,
        "The rule is not met e.g. for the queue, so it needs a name.": NO_FIX,
        "E.g. Given a list, it sorts the rows.": NO_FIX,
        "For example, a name (e.g. `a`) is enough.": NO_FIX,
        "- The type of the body. e.g. `text/html`": NO_FIX,
        "Test it with e.g., a proxy.": NO_FIX,
        "You can write e.g. `a` in its place.": NO_FIX,
    },
    "perfect-tense": {
        "The team has written a guide.": NO_FIX,
        "We have\nalready removed it.": NO_FIX,
        "I have added two tests.": "I added two tests.",
        "I have\nrenamed it.": "I\nrenamed it.",
        "It fails if the socket has been closed.": "It fails if the socket is closed.",
        "It fails if the key has been rotated.": NO_FIX,
        "After you have cloned the repo, built the image and pushed it, deploy.": NO_FIX,
        "It waits until the hook has been run.": NO_FIX,
        "The lease has expired.": NO_FIX,
        "The flag has been deprecated.": "The flag is deprecated.",
        "It returns after the timer has expired.": "It returns after the timer expires.",
        "The flags have been renamed.": NO_FIX,
        "Once you have installed it, log in.": NO_FIX,
        "Once you have finished, log out.": "Once you finish, log out.",
        "It returns after the queue has drained.": NO_FIX,
        "It is called once every pool has been closed.": "It is called once every pool is closed.",
        "It has worked since March.": NO_FIX,
        "The job has not finished yet.": NO_FIX,
        "The node has been idle for two hours.": NO_FIX,
        "It must have failed.": NO_FIX,
        "Has it finished?": NO_FIX,
        "It has written the file and begun the upload.": NO_FIX,
    },
    "progressive-tense": {
        "If a backup is running, wait.": NO_FIX,
        "Check if the server is running.": NO_FIX,
        "If you are installing it by hand, read on.": NO_FIX,
        "It fails when the proxy is routing the call.": NO_FIX,
        "If it is not responding, restart it.": NO_FIX,
        "If it is re-running the job, wait.": NO_FIX,
        "The service is using port 80.": NO_FIX,
        "The cluster is experiencing delays.": NO_FIX,
        "If you are using a proxy, set the port.": "If you use a proxy, set the port.",
        "If your project is not using Docker, skip this.": "If your project does not use Docker, skip this.",
        "If a process is using the port, stop it.": NO_FIX,
        "If you are running out of disk, prune it.": NO_FIX,
        "If you are still using the old key, rotate it.": NO_FIX,
        "We are working on a fix.": NO_FIX,
        "The daemon must be running.": NO_FIX,
        "If the row is being updated, wait.": NO_FIX,
        "If you are reading or writing it, take the lock.": NO_FIX,
        "The job was running at noon.": NO_FIX,
        "Are you using it?": NO_FIX,
    },
    "trailing-condition": {
        "Clear the cache if the build fails.": "If the build fails, clear the cache.",
        "Please use `-v` when `make` stops.": "When `make` stops, please use `-v`.",
        "Do not merge the branch unless the tests pass.": "Unless the tests pass, do not merge the branch.",
        "- Run this command if you need logs:": "- If you need logs, run this command:",
        "Read the [guide](a.md) and nothing else if needed.": "If needed, read the [guide](a.md) and nothing else.",
        "Delete the file if it is empty.": NO_FIX,
        "Have the script exit if the file is missing.": NO_FIX,
        "Set to zero if the task expired.": NO_FIX,
        "Print a trace when the build fails.": NO_FIX,
        "Use a pool when you have:": NO_FIX,
        "Use a pool if you see the following signs:": NO_FIX,
        "Inspect the pods if the probes fail.": NO_FIX,
        "Add a proxy when the app starts if necessary.": NO_FIX,
        "Ring the bell  \nif the door sticks.": NO_FIX,
        "Use the flag only if the build fails.": NO_FIX,
        "Stop the job and clear the cache if the build fails.": NO_FIX,
        "Clear the cache if the build fails, which is rare.": NO_FIX,
        "**Clear the cache** if the build fails.": NO_FIX,
        "Clear the [cache if the build](a.md) fails.": NO_FIX,
    },
}


@pytest.mark.parametrize("text", SAFE_CONTRACTIONS)
def test_safe_fixes(text):
    assert fixed("contraction", text) == SAFE_CONTRACTIONS[text]


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in UNSAFE for text in UNSAFE[rule]])
def test_unsafe_fixes(rule, text):
    assert flagged(rule, text)
    assert fixed(rule, text) == text
    assert fixed(rule, text, unsafe=True) == (UNSAFE[rule][text] or text)


def test_a_key_word_of_rfc_2119_never_changes():
    assert fixed("banned-modal", "Clients MAY wait.", unsafe=True, check={"rfc-2119": True}) == "Clients MAY wait."


# Only markup keeps the fix from these. Each other row with no fix would change its meaning.
SAME_MEANING = {
    "Ring the bell  \nif the door sticks.",
    "**Clear the cache** if the build fails.",
    "Clear the [cache if the build](a.md) fails.",
}


@pytest.mark.parametrize(
    ("rule", "text"), [(rule, text) for rule in UNSAFE for text in UNSAFE[rule] if UNSAFE[rule][text] is NO_FIX]
)
def test_no_hint_orders_what_the_fix_withholds(rule, text):
    report = examine(text, "a.md", settings_of(select=[rule]))
    hints = [change.new for hinter in report.hinters.values() for change in hinter()]
    if rule == "banned-modal":  # Its fix writes only "can", and a hint can have other words.
        hints = [new for new in hints if "can" in new.split()]
    assert bool(hints) == (text in SAME_MEANING)
