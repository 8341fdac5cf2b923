"""Player ids are passwords."""

import traceback

import pytest

from hotwash.adapters.vassal.reading.logs import read_log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.vassal.reading.setups import read_setups
from hotwash.adapters.vassal.reading.table import Table
from hotwash.domain.errors import Refused
from tests.adapters.vassal import writer as w


def everywhere(password):
    """A start and steps with an id in every place that one can be."""
    odd = (f"odd;{password}", password)
    traits = [w.mask(password), w.invisible(password), w.restricted("Red", password), odd, (f"{password};x", "")]
    traits += [w.dynamic("Owner", password), w.label(password), w.basic("Guards")]
    steps = [
        w.move("1", (w.MAP, 5, 5), player=password),
        w.change("1", [w.mask(), *traits[1:]], traits),
        w.change("1", [traits[0], traits[-1]]),
        w.change("2", traits),
        f"SNOTE\tplan\t{password}\ttrue\t{password}",
        f"MutableProperty\t2d6_result\t{password}\t{password}\tModule",
        f"GlobalProperty\t;owner;{password};Module",
        f"{password}\tx",
        w.said("Bram", f"Mine is {password}, is it not?"),
        w.report(f"Owner: {password}"),
    ]
    return [w.add("1", *traits)], steps


def chat(password, *lines, start=()):
    log = read_log("a.vlog", w.vlog(start, [w.said("Bram", line) for line in lines], [(password, "Bram", "Red")]))
    return [step[0].text for step in log.steps]


@pytest.mark.parametrize("password", ["canary-password-red", "canary", "canary/7;a,b", "canary&<1>"])
@pytest.mark.parametrize("has_joined", [True, False])
def test_no_id_is_in_a_log_or_a_set_up(password, has_joined):
    data = w.vlog(*everywhere(password), [(password, "Bram", "Red")] * has_joined, description=f"Use {password}")
    vmod = w.vmod(w.element("PredefinedSetup", name="One", useFile=True, file="1.vsav"), files={"1.vsav": data})
    module, log = read_module("a.vmod", vmod)[0], read_log("a.vlog", data)
    assert "canary" not in f"{log.model_dump_json()} {module} {read_setups(vmod, module)}"
    assert Table(log).pieces["1"].masked_by == ("Bram" if has_joined else "Unknown player 1")


def test_an_id_that_is_only_in_an_old_state_or_a_note_is_blanked_too():
    plain, masked = [w.mask(), w.basic("A")], [w.mask("canary-one"), w.basic("A")]
    steps = [w.change("1", plain, masked), "PNOTE\tcanary-two\tx", w.said("Bram", "canary-one canary-two")]
    assert read_log("a.vlog", w.vlog([w.add("1", *plain)], steps)).steps[-1][0].text == "[removed] [removed]"


def test_the_fingerprint_depends_on_the_play_and_not_on_the_passwords_or_the_packing():
    def fingerprint(password, pack, x=5):
        text = w.saved_game([], [w.move("1", (w.MAP, x, 5), player=password)], [(password, "Bram", "Red")])
        return read_log(password, pack(text)).fingerprint

    first = fingerprint("one", str.encode)
    assert fingerprint("two", w.obfuscated) == first
    assert fingerprint("three", lambda text: w.zipped({"savedGame": w.obfuscated(text, 7)})) == first
    assert fingerprint("one", str.encode, x=6) != first


def test_a_distinctive_password_is_blanked_where_it_stands():
    assert chat("hunter2", "Try hunter2!") == ["Try [removed]!"]


def test_a_line_with_a_password_that_is_an_ordinary_word_goes_whole_so_that_the_rest_does_not_give_it_away():
    assert chat("bridge", "I cross the bridge", "Abridged rules") == ["[removed]", "Abridged rules"]


@pytest.mark.parametrize(
    ("password", "line"),
    [("1", "Turn 1"), ("0804", "On 0804"), ("Bram", "Bram here"), ("guards", "My guards"), ("Armour", "No Armour")],
)
def test_a_password_that_is_short_or_is_a_name_in_the_game_is_not_pointed_out(password, line):
    assert chat(password, line, start=[w.add("1", w.marker(Type="Armour"), w.basic("Guards"))]) == [line]


def test_a_password_that_is_all_over_the_chat_mangles_nothing():
    lines = [f"I attack {number}" for number in range(9)]
    assert chat("attack", *lines) == lines


def test_a_refusal_holds_no_password_even_in_the_variables_of_its_traceback():
    data = w.obfuscated(w.saved_game(*everywhere(w.BRAM)).replace("end_save", ""))
    with pytest.raises(Refused, match="cut short") as refusal:
        read_log("a.vlog", data)
    assert refusal.value.__context__ is None
    shown = traceback.TracebackException.from_exception(refusal.value, capture_locals=True)
    assert "canary" not in "".join(shown.format())


def test_a_piece_that_is_masked_by_a_player_with_no_password_is_masked():
    log = read_log("a.vlog", w.vlog([w.add("1", w.mask(""), w.basic("Guards"))], players=[("", "Bram", "Red")]))
    assert Table(log).pieces["1"].masked_by == "Bram"
