from plainly.gates.events import FileEdit, Replacement, Write

PAGE = "= Pump\n\n----\nyou should wait\n----\n\nNOTE: You should wait.\n"


def test_only_new_prose_is_denied(gates, project):
    page = project / "a.adoc"
    denial = gates(Write(page, PAGE)).denial
    assert [line[:9] for line in denial.splitlines() if line.startswith("- line")] == ["- line 7,"]
    page.write_text(PAGE)
    assert not gates(FileEdit(page, (Replacement("you should wait", "you should stop", False),))).denial


def test_a_repair_leaves_the_listing(gates, project):
    text = "----\nit isn't on\n----\n\nIt isn't on.\n"
    assert gates(Write(project / "a.adoc", text)).repaired.text == text.replace("It isn't", "It is not")
