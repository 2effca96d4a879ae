"""Views: those that a table gives, and those that an app with its own engine gives to a bot."""

from kortspill.agents.export.core import reading, writing
from kortspill.agents.export.core.fields import read_field, write_field
from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.house_rules import Source, read_players, refuse_for_game, set_up
from kortspill.agents.export.core.memory import Memory, Use, apply_patch
from kortspill.agents.export.core.reading import is_given, peek
from kortspill.agents.export.core.refusing import refuse
from kortspill.agents.export.core.writing import count_of, name_in, write_byte, write_key
from kortspill.envs.jit.addresses import text
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.flow import fill
from kortspill.envs.spec import NONE

# The keys of a view that are no fields.
VIEW_KEYS = ("game", "players", "rules", "legal")
GAME, PLAYERS, RULES, LEGAL = range(len(VIEW_KEYS))
# What a knowledge record's cells are called in `Memory.known`.
KNOWN = ("seat", "turn", "over", "to_move", "forgotten")
SEAT, TURN, OVER, TO_MOVE, FORGOTTEN = range(len(KNOWN))


@rule
def _clear_knowledge(c: Memory, patch: int) -> None:
    fill(c.knowledge_cells, 0)
    apply_patch(c, patch)


@rule
def know(c: Memory, seat: int) -> None:
    _clear_knowledge(c, c.kit.blank_knowledge)
    ask_game(c, Ask.KNOW, seat)


@rule
def write_view(c: Memory, seat: int) -> None:
    kit, players = c.kit, whole(c.head.players)
    know(c, seat)
    write_byte(c, writing.OPEN_OBJECT)
    write_key(c, kit.view_keys, GAME)
    writing.write_string(c, kit.game)
    write_key(c, kit.view_keys, PLAYERS)
    writing.write_number(c, players)
    write_key(c, kit.view_keys, RULES)
    writing.write(c, c.rules[: c.head.rules_size])
    for index in range(count_of(c, kit.field_names)):
        write_key(c, kit.field_names, index)
        write_field(c, c.fields[index], players)
    write_key(c, kit.view_keys, LEGAL)
    write_byte(c, writing.OPEN_LIST)
    for move in range(len(c.mask)):
        if c.mask[move] and seat == c.head.actor:
            writing.separate(c)
            writing.write_string(c, name_in(c, kit.moves, move))
    write_byte(c, writing.CLOSE_LIST)
    write_byte(c, writing.CLOSE_OBJECT)


@rule
def _read_legal(c: Memory, at: int) -> None:
    if peek(c, at) != writing.OPEN_LIST:
        refuse(c, text("The view's 'legal' cannot hold %v. It must be a list of moves."), at)
    item = reading.first_in(c, at)
    while item != NONE:
        move = reading.find(c, c.kit.moves, item)
        if move == NONE:
            refuse(c, text("The view's 'legal' cannot hold %v, which is no move of %s."), item, c.kit.game)
        c.mask[move], item = 1, reading.following(c, item)


@rule
def _read_fields(c: Memory, at: int, players: int, is_whole: bool) -> None:
    k, known = c.knowledge_cells, c.known
    _clear_knowledge(c, c.kit.blank_view)
    for first in range(0, len(c.carried), 3):
        for cell in range(c.carried[first + 2]):
            c.cells[c.carried[first + 1] + cell] = c.cells[c.carried[first] + cell]
    k[known[TURN]] = k[known[TO_MOVE]] = NONE
    reading.collect(c, at, c.kit.field_names, 0)
    for index in range(count_of(c, c.kit.field_names)):
        field, given = c.fields[index], whole(c.slots[index])
        is_empty = peek(c, given) == writing.OPEN_LIST and reading.first_in(c, given) == NONE
        if field.use == Use.IGNORED or (field.use == Use.UNREAD and field.by_seat and is_empty):
            continue
        if is_given(c, given) or (given != NONE and field.nullable and not field.by_seat):
            read_field(c, field, given, players)
        elif field.use == Use.REQUIRED and is_whole:
            refuse(c, text("The view has no '%s'."), field.name)
        else:
            k[known[FORGOTTEN]] |= field.memory_bit
    if k[known[TURN]] == NONE:
        k[known[TURN]] = k[known[SEAT]]
    if k[known[TO_MOVE]] == NONE:
        k[known[TO_MOVE]] = k[known[TURN]] == k[known[SEAT]] and not k[known[OVER]]


@rule
def read_view(c: Memory, at: int, preview: int) -> None:
    """Into the knowledge and the mask. With a preview's number from 1, the view need not be whole."""
    kit = c.kit
    reading.collect(c, at, kit.view_keys, 0)
    game, players, rules, legal = whole(c.slots[0]), whole(c.slots[1]), whole(c.slots[2]), whole(c.slots[3])
    for key in (GAME, PLAYERS, LEGAL):
        if not (preview or is_given(c, whole(c.slots[key]))):
            refuse(c, text("The view has no '%s'."), name_in(c, kit.view_keys, key))
    if is_given(c, game) and not reading.is_same(reading.read_word(c, game), writing.text_of(c, kit.game)):
        refuse(c, text("This bot plays %s, not the 'game' %v."), kit.game, game)
    set_up(c, read_players(c, players, Source.VIEW), rules, Source.VIEW, 0)
    _read_fields(c, at, whole(c.head.players), not preview)
    if is_given(c, legal):
        _read_legal(c, legal)
    refusal = ask_game(c, Ask.DERIVE, preview)
    if refusal != NONE:
        refuse_for_game(c, refusal)
