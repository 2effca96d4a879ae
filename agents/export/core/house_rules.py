"""From the players and house rules that an app gives, to a state before the deal."""

from enum import IntEnum

from kortspill.agents.export.core import reading, writing
from kortspill.agents.export.core.fields import read_field, write_field
from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.memory import Cell, Field, Holder, Memory, apply_patch, read_from
from kortspill.agents.export.core.reading import is_given, peek
from kortspill.agents.export.core.refusing import refuse, refuse_as_the_game_does
from kortspill.agents.export.core.writing import OPEN_LIST, OPEN_OBJECT, count_of, text_of, write, write_byte
from kortspill.envs.jit.addresses import copy_bytes, text
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.flow import fill
from kortspill.envs.spec import NONE


class Source(IntEnum):
    """Where the rules come from."""

    DEAL = 0  # what is left out is as at the export
    SAVE = 1  # what is left out is newer than the save, and has the game's default
    VIEW = 2  # of an app with its own engine, which may have rules that ours would refuse


@rule
def read_players(c: Memory, at: int, source: Source) -> int:
    kit, is_view = c.kit, source == Source.VIEW
    fewest, most = (kit.fewest_seats, kit.most_seats) if is_view else (kit.fewest_players, kit.most_players)
    if not is_given(c, at):
        return most if is_view else kit.players
    if not reading.is_whole(c, at, float(fewest), float(most)):
        refuse(c, text("'players' must be a whole number from %d to %d, not %v."), fewest, most, at)
    return reading.read_whole(c, at)


@rule
def _write_as_given(c: Memory, field: Field, at: int, players: int) -> None:
    """Cells do not keep a real number's digits, the order of names, or that a list of one was a number."""
    is_list = peek(c, at) == OPEN_LIST
    if field.holder == Holder.COUNTS or (field.cell == Cell.REAL and is_list):
        write_byte(c, OPEN_LIST)
        item = reading.first_in(c, at)
        while item != NONE:
            writing.separate(c)
            if field.holder == Holder.COUNTS:
                writing.write_string(c, writing.name_in(c, field.keys, reading.find(c, field.keys, item)))
            else:
                write(c, c.text[item : reading.end_of(c, item)])
            item = reading.following(c, item)
        write_byte(c, writing.CLOSE_LIST)
    elif field.cell == Cell.REAL or (field.holder == Holder.LIST and field.nullable and not is_list):
        write(c, c.text[at : reading.end_of(c, at)])
    else:
        write_field(c, field, players)


@rule
def _read_rule(c: Memory, field: Field, at: int, players: int, source: Source, is_home: bool) -> None:
    is_fixed = field.fixed != NONE and source != Source.VIEW
    if is_fixed and is_given(c, at) and reading.checksum_at(c, at) != field.fixed:
        message = text("%s was fixed as %s when this kit was exported. Export another kit for %v.")
        refuse(c, message, field.subject, field.home, at)
    if is_given(c, at) and not is_fixed and field.at != NONE:
        read_field(c, field, at, players)
        _write_as_given(c, field, at, players)
    else:
        write(c, text_of(c, field.home if is_home else field.default))


@rule
def set_up(c: Memory, players: int, at: int, source: Source, first_slot: int) -> None:
    """Make the state, and the table's text of its rules. `at` is where the given rules are, or NONE."""
    kit = c.kit
    nearest = min(max(players, kit.fewest_players), kit.most_players)
    is_home = source == Source.DEAL or (source == Source.SAVE and kit.has_fixed_rules != 0)
    template = whole(c.templates[2 * (nearest - kit.fewest_players) + is_home])
    if template < 0:
        refuse(c, text("%s"), ~template)
    fill(c.position, 0)
    apply_patch(c, template)
    c.cells[kit.players_at] = players
    if is_given(c, at) and peek(c, at) != OPEN_OBJECT:
        refuse(c, text("'rules' must be an object of names and values, not %v."), at)
    unknown = reading.collect(c, at, kit.rule_names, first_slot)
    if unknown != NONE and source != Source.VIEW:
        refuse(c, text("Unknown house rule %v. Choose from: %l."), unknown, kit.rule_names)
    write_byte(c, OPEN_OBJECT)
    for index in range(count_of(c, kit.rule_names)):
        writing.write_key(c, kit.rule_names, index)
        field = c.fields[count_of(c, kit.field_names) + index]
        _read_rule(c, field, whole(c.slots[first_slot + index]), players, source, is_home)
    write_byte(c, writing.CLOSE_OBJECT)
    if c.call.written > min(len(c.rules), len(c.out)):
        refuse(c, text("The house rules take more than the limit of %d bytes."), min(len(c.rules), len(c.out)))
    c.head.players, c.head.rules_size, c.head.log_size, c.call.written = players, c.call.written, 0, 0
    copy_bytes(c.out[: c.head.rules_size], c.rules)
    refusal = ask_game(c, Ask.SET_UP, 0)
    if refusal != NONE and source != Source.VIEW:
        refuse_for_game(c, refusal)


@rule
def refuse_for_game(c: Memory, refusal: int) -> None:
    read_from(c, c.rules, whole(c.head.rules_size))
    reading.collect(c, 0, c.kit.rule_names, 0)
    refuse_as_the_game_does(c, refusal, whole(c.head.players))
