from claysim.engine.lines import Change, Name, line


def test_a_numbered_name_is_kept_apart_from_its_change():
    assert str(line(Name("Orc 1", 1), "", Change(5, 3))) == "Orc 1 · 5 → 3"
    assert str(line(Name("Orc", 1), Change(5, 3))) == "Orc 5 → 3"
