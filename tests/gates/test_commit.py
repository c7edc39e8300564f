import pytest

from plainly.errors import PlainlyError
from plainly.gates.events import Shell
from plainly.gates.verdict import Verdict
from tests.support.gate_texts import CLEAN, FAULTY


@pytest.fixture
def run(gates, project):
    return lambda command, **options: gates(Shell(command, project), **options)


def test_clean_commit_gets_no_opinion(run):
    assert run(f"git commit -m 'Warm the cache' -m '{CLEAN}'") == Verdict()


def test_denial_names_the_line_in_the_message(run):
    assert 'commit message has 1 new error:\n- line 3, ";"' in run(f"git commit -m Warm -m '{FAULTY}'").denial


def test_variable_is_one_word_and_the_rest_is_checked(run):
    assert run('git commit -m "Release v$VERSION for ${NAME:-it might}"') == Verdict()
    assert "(semicolon)" in run('git commit -m "Release v$VERSION; warm the cache"').denial
    assert (
        run('git commit -m "Don\'t ship $(cat "$A") yet"').repaired.command
        == 'git commit -m "Do not ship $(cat "$A") yet"'
    )


@pytest.mark.parametrize("setting", ['mode = "strict"', 'on-failure = "deny"'])
def test_unreadable_message_is_denied_only_where_the_settings_ask_for_that(run, gates, setting):
    verdict = run('git commit -m "$(date)"')
    assert (verdict.denial, "without a check" in verdict.context) == ("", True)
    gates.configure(f"gates.{setting}")
    denial = run('git commit -m "$(date)"').denial
    assert "not known before the command runs" in denial
    example = denial[denial.index("git commit -m") : denial.index(')"') + 2]
    assert run(example) == Verdict()


def test_unreadable_message_has_the_cap_too(run, gates):
    gates.configure('[gates]\nmode = "strict"\npass-resent = false')
    assert [bool(run('git commit -m "$X"').denial) for _ in range(4)] == [True, True, True, False]


@pytest.mark.parametrize(
    ("command", "is_kept"),
    {"commit": True, "commit -e": False, "commit --cleanup=strip": False, "tag v1": False, "merge topic": True}.items(),
)
def test_line_with_a_number_sign_is_checked_if_git_keeps_it(run, command, is_kept):
    assert bool(run(f"git {command} -m Warm -m '#123 is warm; it starts fast'").denial) == is_kept


def test_message_has_the_settings_of_its_repository(run, project):
    (project / "other/.git").mkdir(parents=True)
    (project / "other/plainly.toml").write_text('rules.semicolon = "off"')
    assert run("git -C other commit -m 'One; two'") == Verdict()
    assert run("git commit -m 'One; two'").denial


def test_title_and_body_of_a_pull_request(run):
    denial = run(f"gh pr create --title 'One; two' --body '## Why\n\n{FAULTY}\n```\na; b\n```'").denial
    assert "pull request title has 1 new error" in denial
    assert "pull request body has 1 new error:\n- line 3," in denial


@pytest.mark.parametrize(
    "template",
    [
        'git commit -m "{} stop"',
        'echo "é 🎉" && git commit -am"{} stop" -m "We wait, and {} go."',
        'git commit -m "Use \\"x\\"" -m "{} stop"',
        'git commit -m "$(cat <<\'EOF\'\nGo\n\n{} stop.\nEOF\n)" && echo "Don\'t"',
        "git commit -F - <<-EOF\n\tGo\n\n\t{} stop.\n\tEOF",
        "cat > m <<'EOF'\n{} stop.\nEOF\ngit commit -F m",
        'git commit -m "{} stop" && gh pr create -t "{} go" -b "{} wait."',
    ],
)
def test_safe_fix_goes_into_the_command(run, template):
    def filled(first, later):
        return template.replace("and {}", f"and {later}").replace("{}", first)

    assert run(filled("Don't", "don't")).repaired.command == filled("Do not", "do not")


@pytest.mark.parametrize(
    "command",
    [
        "git commit -m 'Don'\\''t stop'",
        "git commit -m Don\\'t",
        "git commit -F saved",
        'git commit -m "Don\'t stop" && git log --grep "Don\'t stop"',
        'grep -q "Don\'t stop" a.md || echo "Don\'t stop." >> a.md',
        'bash -c "git commit -m \\"Don\'t stop\\""',
    ],
)
def test_no_repair_where_the_quoting_or_the_effect_is_not_certain(run, project, command):
    (project / "saved").write_text("Don't stop\n")
    verdict = run(command)
    assert "(contraction)" in verdict.denial
    assert verdict.repaired is None


def test_commit_and_pull_request_have_their_own_settings(run, gates):
    gates.configure('[gates]\ncommit = "warn"\npull-request = "off"')
    verdict = run("git commit -m 'a; b' && git commit && gh pr create -t 'a; b'")
    assert not verdict.denial
    assert "1 new error in commit message" in verdict.context
    assert "without a check" in verdict.context
    assert "pull request" not in verdict.context


def test_message_file_as_people_save_it(run, project):
    (project / "saved").write_bytes("\ufeffWarm it\r\n\r\nIt is warm; go.".encode())
    assert '- line 3, ";"' in run("git commit -F saved").denial
    (project / "saved").write_bytes(b"caf\xe9")
    assert run("cat saved > copy && git commit -m Copy") == Verdict()
    with pytest.raises(PlainlyError, match="not UTF-8"):
        run("git commit -F saved")


def test_trailers_of_an_agent_pass(run):
    trailers = "🤖 Generated with [An agent](https://example.com/a)\n\nCo-Authored-By: An agent <a@example.com>"
    assert run(f"git commit -m 'fix(cache): warm it' -m '{trailers}'") == Verdict()


def test_command_is_never_run(run, project):
    assert run('touch a; git commit -m "One; $(touch b)" > c').denial
    assert list(project.iterdir()) == []
