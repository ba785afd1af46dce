"""Shrink through the generator: edit its random draws and run it again.

Passes that remove items go first, since every later run is then quicker, and fewer values are left
to lower. After any pass has helped, all start again from the first.
"""

from collections.abc import Callable

from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_loops import find_counts, remove_items
from fuzz.shrinking.draw_restarts import fresh_draws
from fuzz.shrinking.draw_values import lower_values, move_related_values, reduce_raw_draws
from fuzz.shrinking.restarts import try_fresh_inputs

_FRESH_BATCHES = 2
"""Of fresh tapes. The pass runs after every gain, so it must be cheap."""

DrawPass = Callable[[DrawEditor], bool]
"""Returns whether it gained something that earlier passes may build on."""


def shrink_draws(editor: DrawEditor, wants_values: Callable[[], bool]) -> bool:
    """Returns False if the generator's draws cannot be recorded and replayed.

    `wants_values` is asked whenever no item can be removed, before the slower work on values.
    """
    if not editor.record():
        return False
    reduce_raw_draws(editor)
    if find_counts(editor):
        # Tiny inputs cost little, and if one fails then little is left to remove.
        try_fresh_draws(editor)
    elif not wants_values():
        return True
    while True:
        if any(shrink(editor) for shrink in SIZE_PASSES):
            continue
        if not wants_values() or not any(shrink(editor) for shrink in VALUE_PASSES):
            return True


def drop_items(editor: DrawEditor) -> bool:
    before = editor.gate.input
    reduce_raw_draws(editor)
    remove_items(editor, find_counts(editor))
    return editor.gate.input != before


def try_fresh_draws(editor: DrawEditor) -> bool:
    found = try_fresh_inputs(editor.gate, fresh_draws(editor, _FRESH_BATCHES))
    if found:
        editor.load_best()
    return found


def settle_values(editor: DrawEditor) -> bool:
    """Lower values until that stops helping. Returns True if it let an item be removed."""
    reduce_raw_draws(editor)
    while True:
        before = editor.gate.input
        lower_values(editor)
        if editor.gate.input == before:
            return False
        if drop_items(editor):
            return True


def move_related(editor: DrawEditor) -> bool:
    before = editor.gate.input
    move_related_values(editor)
    return editor.gate.input != before


SIZE_PASSES: tuple[DrawPass, ...] = (drop_items, try_fresh_draws)
VALUE_PASSES: tuple[DrawPass, ...] = (settle_values, move_related)
