from plainly.gates.events import Write

PAGE = '::: {.callout-tip title="Don\'t; stop"}\nIt {} on [@a; @b].\n:::\n\n```{r}\na <- 1; b <- 2\n```\n'


def test_the_gate_repairs_only_the_prose(gates, project):
    page = project / "a.qmd"
    verdict = gates(Write(page, PAGE.replace("{}", "isn't")))
    assert verdict.repaired == Write(page, PAGE.replace("{}", "is not"))


def test_the_gate_denies_an_error_in_a_callout(gates, project):
    verdict = gates(Write(project / "a.Rmd", PAGE.replace("{}", "stops; it is")))
    assert "line 2" in verdict.denial
    assert verdict.denial.count("(semicolon)") == 1
