"""Knows the wording of the common licences, which nobody can change."""

import re

from plainly.oracle.memo import remembered

_LICENCE_WORDING = re.compile(
    r"\bLicensed under the Apache\b|\b(?:copy of|compliance with|under|See) the License\b"
    r"|\bPermission is hereby granted|\bPermission to use, copy\b|\bRedistributions? (?:and use|of source|in binary)\b"
    r"|\bis free software[:;]|\bPROVIDED\b.{0,80}\bAS IS\b|\bWITHOUT (?:ANY )?WARRANT|\babove copyright notice\b"
    r"|\breceived a copy of the GNU\b|\bshall be dual licensed\b|\bas contributors and maintainers pledge\b"
)


@remembered
def is_licence_text(text: str) -> bool:
    return bool(_LICENCE_WORDING.search(text))
