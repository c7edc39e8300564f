"""Writes the script for each shell."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from shlex import quote

from plainly.cli.completion.outline import CommandOutline

_BASH = """\
_plainly() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous='' command=plainly word words=''
    for word in "${{COMP_WORDS[@]:1:$((COMP_CWORD - 1))}}"; do
        case "$command $word" in {subcommands}) command="$command $word" ;; esac
        # Bash splits --format=json at the equals sign.
        [[ $word == "=" ]] || previous=$word
    done
    [[ $current != "=" ]] || current=
    case "$command $previous" in
{values}
    *)
        if [[ $current == -* ]]; then
            case $command in
{options}
            esac
        else
            case $command in
{words}
            esac
        fi
        ;;
    esac
    # shellcheck disable=SC2207
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _plainly plainly
"""
_ZSH = """\
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
autoload -Uz bashcompinit && bashcompinit
"""
_FISH = """\
function __plainly_is
    set -l found plainly
    for word in (commandline -opc)[2..]
        contains -- "$found $word" {subcommands}; and set found "$found $word"
    end
    test "$found" = "$argv"
end
complete -c plainly -e
"""


def _bash(commands: Sequence[CommandOutline]) -> str:
    values = [
        (f"{command.path} {name}", option.values)
        for command in commands
        for option in command.options
        for name in option.names
        if option.values is not None
    ]
    options = [(command.path, [name for option in command.options for name in option.names]) for command in commands]
    return _BASH.format(
        subcommands=" | ".join(quote(command.path) for command in commands[1:]),
        values=_cases(values, indent=4),
        options=_cases(options, indent=12),
        words=_cases(((command.path, command.words) for command in commands), indent=12),
    )


def _cases(pairs: Iterable[tuple[str, list[str]]], indent: int) -> str:
    patterns = defaultdict(list)
    for pattern, words in pairs:
        patterns[quote(" ".join(words))].append(quote(pattern))
    return "\n".join(f"{' ' * indent}{' | '.join(same)}) words={words} ;;" for words, same in patterns.items())


def _fish(commands: Sequence[CommandOutline]) -> str:
    lines = []
    for path, options, words in commands:
        start = f"complete -c plainly -n '__plainly_is {path}'"
        if words:
            lines.append(f"{start} -f -a {quote(' '.join(words))}")
        for names, summary, values in options:
            spellings = " ".join(f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}" for name in names)
            value = "" if values is None else f" -x -a {quote(' '.join(values))}" if values else " -r -F"
            lines.append(f"{start} {spellings}{value} -d {quote(summary)}")
    subcommands = " ".join(quote(command.path) for command in commands[1:])
    return _FISH.format(subcommands=subcommands) + "".join(f"{line}\n" for line in lines)


SCRIPTS: dict[str, Callable[[Sequence[CommandOutline]], str]] = {
    "bash": _bash,
    "zsh": lambda commands: _ZSH + _bash(commands),
    "fish": _fish,
}
