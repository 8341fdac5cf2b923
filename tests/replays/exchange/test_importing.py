from hotwash.adapters.testing.commands import hotwash


def test_settings_that_come_in_with_a_continuation_are_pointed_out(folder):
    def reply(command):
        for words in (command, "export theirs.hotwash -o reply.jsonl --force"):
            hotwash(words)
        return " ".join(hotwash("import reply.jsonl ours.hotwash --json").json()["lines"][0]["cautions"])

    for words in (
        "new ours.hotwash --scenario freeform",
        "export ours.hotwash -o a.jsonl",
        "import a.jsonl theirs.hotwash",
    ):
        hotwash(words)
    assert "settings" not in reply("do theirs.hotwash points red 1")
    assert "table's settings" in reply("settings theirs.hotwash --dice blue=typed")
