from trickengine.engine.values.recent import Recent


def test_a_value_is_found_only_under_its_own_key():
    recent, first, equal = Recent(), [1], [1]
    assert recent.get(0, None, None) is None
    for number in range(3000):
        recent.keep(number, first, None, str(number))
    found = {number: recent.get(number, first, None) for number in range(3000)}
    assert found[2999] == "2999"
    assert found[0] is None
    assert all(value in (None, str(number)) for number, value in found.items())
    assert not any(recent.get(n, equal, None) or recent.get(n, first, first) for n in found)
