"""Correcting an earlier answer on a new branch, and replaying the later orders and dice onto it.

- `correct` has the two operations, and writes the branch.
- `carry_forward` replays the old line's answers, edits and readings from a changed position.
- `matching` finds which old answer belongs to a question on the new line.
- `overrides` adds the answers that the old line cannot give: typed words, fresh dice and a bot.
- `guided` does the same for a person who answers one question at a time, and `proposals` previews and writes that.
- `summary` reports what stayed, changed or became illegal.
"""
