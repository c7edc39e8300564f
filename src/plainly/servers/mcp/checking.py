"""The tools that need no session. The docstring of each is what the agent reads."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import decode, read_text
from plainly.linting.lint_run import LintRun, lint_json
from plainly.linting.runner import lint_sources
from plainly.meaning.judges.protocol import Judge
from plainly.oracle.finding_json import finding_json
from plainly.oracle.rule_json import rule_json
from plainly.oracle.rule_set import RuleSet
from plainly.rewrite_loop.run import guarding
from plainly.rewrite_loop.run.budget import Budget
from plainly.rewrite_loop.run.fixing import fix_each, fix_json
from plainly.rewrite_loop.run.judge_choice import choose_judge, wanted_judges
from plainly.rewrite_loop.run.result_json import left_out_json
from plainly.servers.mcp import results
from plainly.servers.mcp.arguments import Explain, Fix, Guard, Lint
from plainly.servers.mcp.room import ROOM_FOR_A_PAGE, first_within, fitted, short_diff, short_finding
from plainly.servers.mcp.texts import JOBS, checked_kind, collect_texts, config_of, notes_on, require_results
from plainly.servers.mcp.tool import Call, Json, Tool
from plainly.settings import Settings
from plainly.settings.judges import JudgeSettings

_FEWER_PATHS = "To see them, name fewer paths."
_NOT_WRITTEN = "No file was changed. To write the safe fixes, call `start` with these paths, and then `apply`."


def lint(arguments: Lint, call: Call) -> Json:
    """Find the prose that breaks the project's rules for plain technical English, in a text or in files and folders.

    It reads pages in the common markup formats, notebooks, OpenAPI, commit messages and comments in source code.
    If there are many findings, it gives the most important ones, and counts for all.
    """
    collected = collect_texts(arguments, call)
    use_cache = not arguments.text and call.project.can_use_cache
    files = lint_sources(collected.sources, collected.errors, use_cache=use_cache, jobs=JOBS, progress=call.progress)
    require_results(files, collected.errors)
    run = LintRun.of(collected, files)
    wanted = run.by_importance[arguments.offset :][: arguments.limit]
    page = first_within((short_finding(finding_json(run.findings[one])) for one in wanted), ROOM_FOR_A_PAGE, at_least=1)
    count = len(page)
    in_source_order = [finding for _, finding in sorted(zip(wanted, page, strict=False))]
    whole = lint_json(run, statistics=True) | {"findings": in_source_order}
    result: Json = {"clean": run.is_clean and not collected.errors}
    result |= {key: list(value) if isinstance(value, Iterator) else value for key, value in whole.items()}
    note, total = "", len(run.findings)
    if count < total:
        result["omitted"] = {"findings": total - count}
        note = f"This result has {count} of the {total} findings. Errors come first, and the files take turns."
    if count and arguments.offset + count < total:
        result["next_offset"] = arguments.offset + count
        note += ' For the rest, give "next_offset" as "offset", or narrow "paths" or "select".'
    return fitted(result | notes_on(collected, run.findings, note), _FEWER_PATHS, whole=["findings"])


def fix(arguments: Fix, call: Call) -> Json:
    """Show the fixes that need no judgement, such as a contraction spelled out, and the findings that remain.

    It changes no file. For a text it gives the new text, and for files it gives diffs.
    """
    collected = collect_texts(arguments, call, only_unsettled=True)
    files = []
    with call.progress(len(collected.sources)) as advance:
        for file in fix_each(collected, unsafe=arguments.unsafe, write=False):
            files.append(file)
            advance()
    require_results(files, collected.errors)
    whole: Json = fix_json(files) | left_out_json(collected)
    changed = [{"path": one["path"], "diff": short_diff(one["diff"])} for one in whole["files"] if one["changed"]]
    result = {"clean": all(file.is_clean for file in files) and not collected.errors, **whole, "files": changed}
    result["findings"] = list(map(short_finding, whole["findings"]))
    if files and files[0].source.path is None:
        result |= {"text": files[0].proposed, "files": []}
    left = (finding for file in files for finding in file.findings)
    return fitted(result | notes_on(collected, left, _NOT_WRITTEN if result["files"] else ""), _FEWER_PATHS)


def guard(arguments: Guard, call: Call) -> Json:
    """Check that a new version of a text says what the old one said. Give each version as a text or as a path.

    It reports each changed number, name, condition, negation, link and piece of code. It can miss a subtle slip.
    """
    project = call.project

    def version(name: str, text: str | None, path: str) -> str:
        if (text and path) or (text is None and not path):
            raise PlainlyError(f'Give either "{name}" or "{name}_path".')
        return read_text(Path(project.existing(path))) if path else decode((text or "").encode(), name)

    old, new = version("old", arguments.old, arguments.old_path), version("new", arguments.new, arguments.new_path)
    name = project.place_of(arguments.filename or arguments.new_path or arguments.old_path or "text.md")
    kind = guarding.kind_to_compare(name, checked_kind(arguments.kind), (old, new))
    # The review costs money, so no tool asks for it, whatever the user's settings say.
    settings = guarding.settings_of_file(Path(name), lambda folder: project.load(folder, {"review.enabled": False}))
    differences = guarding.differences_between(old, new, name, kind, settings)
    judged = guarding.judge_differences(differences, _local_judge(settings.judge))
    if judged.opinions.error:
        _local_judge.cache_clear()
        raise judged.opinions.error
    result = guarding.guard_json(judged, wanted_judges(settings, None))
    return fitted({"clean": not result["breaches"], **result}, "Repair these breaches, and call again.")


@lru_cache(maxsize=1)
def _local_judge(choice: JudgeSettings) -> Judge | None:
    """Its model stays loaded."""
    return choose_judge(Settings(judge=choice), None, Budget())


def explain(arguments: Explain, call: Call) -> Json:
    """Give the reason for a rule, a bad and a good example, and its level in this project.

    With no rule, it lists all rules in short.
    """
    settings = config_of(call.project, call.project.root, arguments.profile, {}).settings
    rules = RuleSet.of(settings)
    if not arguments.rule:
        return fitted({"rules": [{"id": one.id, "level": rules.level(one), "summary": one.summary} for one in rules]})
    rule = rules.find(arguments.rule)
    limit = {"limit": rule.limit(settings).statement} if rule.limit and rules.level(rule) != "off" else {}
    return {"rules": [rule_json(rule, rules) | limit]}


TOOLS = (
    Tool(lint, "Lint prose", results.Linted),
    Tool(fix, "Preview the safe fixes", results.Fixed),
    Tool(guard, "Check that a rewrite keeps the meaning", results.Guarded),
    Tool(explain, "Explain a rule", results.Explained),
)
