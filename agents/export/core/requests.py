"""The core's one entry, and what a host can ask of it."""

from enum import IntEnum

import numpy as np

from kortspill.agents.export.core import bots, reading, search, writing
from kortspill.agents.export.core.events import keep_events, write_events, write_kinds
from kortspill.agents.export.core.fields import write_field
from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.house_rules import Source, read_players, set_up
from kortspill.agents.export.core.manners import Manners, ask_manners, differing_trials
from kortspill.agents.export.core.memory import INT64, LOG, OUT, REGION_COUNT, TEXT, Base, Memory, memory_at
from kortspill.agents.export.core.refusing import NEEDS_ROOM, REFUSED, begin_message, checked_json, refuse, write_names
from kortspill.agents.export.core.saves import read_save, write_save
from kortspill.agents.export.core.views import know, read_view, write_view
from kortspill.agents.export.core.writing import text_of, write, write_byte
from kortspill.agents.neural.choice import DRAWS, draw_numbers, write_odds
from kortspill.agents.neural.levels import on_dial
from kortspill.envs.engine.kernels import NO_MOVE, only_move
from kortspill.envs.engine.seeds import PLAY, write_seed_words
from kortspill.envs.jit.addresses import address_of, array_at, copy_bytes, text
from kortspill.envs.jit.compiler import rule, spliced
from kortspill.envs.jit.portable import Address
from kortspill.envs.jit.primitives import scratch, whole
from kortspill.envs.rulekit.flow import copy, total
from kortspill.envs.rulekit.rng import WORD, seed_rng, uniform
from kortspill.envs.spec import NONE, Ints

BYTE, INT32 = np.dtype(np.uint8), np.dtype(np.int32)
DEAL_KEYS = ("players", "rules", "seed")
PLAYERS, RULES, SEED = range(len(DEAL_KEYS))
# The data starts with these numbers, and then has the base, offset and count of each region.
WORK_SIZE, EMPTY_TABLE_SIZE, DIRECTORY = range(3)
GENERATOR_CELLS = 4


class Request(IntEnum):
    """core.js and kortspill.c have the same numbers."""

    ABOUT = 0
    # These overwrite the table, even if they fail.
    DEAL = 1  # text: the options
    RESTORE = 2  # text: a save
    # For these the text lists a view and then random numbers.
    ENCODE = 3  # answers the features as 32-bit floats, and then the network's mask as bytes
    WEIGH = 4  # answers each move's odds, as 64-bit floats
    ACT = 5  # first: a bot's number, or NONE for the `skill@X` that the list ends with
    PREVIEW = 6  # first: a preview's number from 1. second: its field's number.
    # These are for a table with a game.
    PLAY = 7  # first: a move's number, or NONE for the move that the text names
    BOT_MOVE = 8  # text: a bot's name, or nothing for the exported one. temperature: below 0 for its own.
    VIEW = 9  # first: a seat
    EVENTS = 10  # first: a seat. second: how many to leave out.
    PAYOFFS = 11
    SAVE = 12
    RULES = 13  # answers every house rule of the table, or of the view that was read last
    # Only a site's table asks these. first: a seat.
    REPORT = 14  # second: a bit for each slip. temperature: the person's time in a race, or below 0 for none.
    TRIALS = 15  # second: a move. Answers a bit for each trial that differs from the first.
    UNNOTICED = 16  # answers a bit for each slip
    CATCH = 17
    KINDS = 18  # second: how many events to leave out
    # As PLAY. It answers a list: the number of `master`'s move, its gain over that one, and the gain's `Unit`.
    APPRAISE = 19


@rule
def _log_events(c: Memory) -> None:
    c.position[c.kit.event_log], c.step_log[0] = address_of(c.step_log), 0


@rule
def _commit(c: Memory) -> None:
    c.position[c.kit.event_log] = 0
    actor = whole(c.cells[c.kit.actor])
    if not 0 <= actor < c.head.players:
        raise IndexError
    keep_events(c)
    copy_bytes(c.position, c.saved_position)
    c.head.actor = NONE if c.cells[c.kit.over] else actor
    c.head.size = address_of(c.log) - address_of(c.saved_position) + c.kit.head_size + 4 * c.head.log_size


@rule
def _deal(c: Memory) -> None:
    top = checked_json(c, text("The text of the options"))
    if reading.peek(c, top) != writing.OPEN_OBJECT:
        refuse(c, text("The options of a deal are an object with %l, not %v."), c.kit.deal_keys, top)
    unknown = reading.collect(c, top, c.kit.deal_keys, 0)
    if unknown != NONE:
        refuse(c, text("Unknown option %v. Choose from: %l."), unknown, c.kit.deal_keys)
    seed = whole(c.slots[SEED])
    if seed == NONE:
        refuse(c, text("The options need a 'seed', such as the time. The same seed gives the same deal."))
    low, high = reading.read_halves(c, seed)
    if low == NONE:
        refuse(c, text("The seed must be a whole number from 0 to 18,446,744,073,709,551,615, not %v."), seed)
    set_up(c, read_players(c, whole(c.slots[PLAYERS]), Source.DEAL), whole(c.slots[RULES]), Source.DEAL, 0)
    write_seed_words(low, high, PLAY, c.numbers)
    c.numbers[2] = c.numbers[3] = 0
    _log_events(c)
    ask_game(c, Ask.DEAL, 0)
    _commit(c)


@rule
def _restore(c: Memory) -> None:
    read_save(c)
    c.step_log[0] = 0
    _commit(c)
    # What could not be shown later is refused now.
    for seat in range(c.head.players):
        write_view(c, seat)
    c.call.written = 0


@rule
def _legal_move(c: Memory, move: int) -> int:
    if c.head.actor == NONE:
        refuse(c, text("The game is over, so no move is legal."))
    if move == NONE:
        move = reading.find_word(c, c.kit.moves, c.text[: len(c.word)])
    if move == NONE or not c.mask[move]:
        if move == NONE:
            begin_message(c, text("There is no move '%v' in %s. Legal moves: "), NONE, c.kit.game, 0)
        else:
            name = writing.name_in(c, c.kit.moves, move)
            begin_message(c, text("The move '%s' is not legal now. Legal moves: "), name, 0, 0)
        write_names(c, c.kit.moves, True)
        write(c, text("."))
        raise ValueError
    return move


@rule
def _play(c: Memory, move: int) -> None:
    move = _legal_move(c, move)
    _log_events(c)
    ask_game(c, Ask.STEP, move)
    _commit(c)


@spliced
def _generator(c: Memory) -> Ints:
    return c.saved_position[c.kit.bot_rng : c.kit.bot_rng + GENERATOR_CELLS]


@rule
def _network_move(c: Memory, skill: float, temperature: float) -> int:
    """It draws from the generator in `numbers` just what `TrainedBot.choose` does."""
    bots.allow(c, c.call.is_restrained > 0)
    move = only_move(c.allowed)
    if move != NO_MOVE:
        return move
    lower, chance = on_dial(skill)
    level = c.levels[lower + whole(chance > 0 and uniform(c.numbers) < chance)]
    has_lapse = level.lapse > 0 and uniform(c.numbers) < level.lapse
    draw_numbers(c.numbers, temperature, level.near_miss, c.draws)
    return bots.ask_network(c, level, temperature, has_lapse)


@rule
def _own_move(c: Memory, number: int, skill: float, temperature: float) -> int:
    """Before any search. It leaves the generator in `numbers`."""
    know(c, whole(c.head.actor))
    copy(_generator(c), c.numbers)
    strategy = c.bot_forms[number].strategy
    if c.bot_forms[number].searches:
        search.use_masters_network(c)
    return _network_move(c, skill, temperature) if strategy == NONE else bots.follow_strategy(c, strategy)


@rule
def _appraise(c: Memory, move: int) -> None:
    move = better = _legal_move(c, move)
    if c.kit.master == NONE:
        refuse(c, text("This kit has no bot 'master' to ask. It has: %l."), c.kit.bots)
    if total(c.mask) > 1:
        better = search.searched_move(c, _own_move(c, c.kit.master, 1.0, c.kit.temperature))
    write_byte(c, writing.OPEN_LIST)
    writing.write_number(c, better)
    writing.separate(c)
    writing.write_real(c, 0.0 if better == move else search.gain_of(c, better, move))
    writing.separate(c)
    writing.write_number(c, ask_game(c, Ask.SCORE, 0))
    write_byte(c, writing.CLOSE_LIST)


@rule
def _bot_move(c: Memory, temperature: float) -> None:
    number = reading.find_word(c, c.kit.bots, c.text[: len(c.word)]) if len(c.text) else c.kit.bot
    if number != NONE:
        skill = c.bot_forms[number].skill
    elif bots.is_on_dial(c):
        number, skill = c.kit.dial_bot, bots.read_skill(c, 0, len(c.text))
    else:
        refuse(c, text("This kit has no bot '%v'. Choose from: %l."), NONE, c.kit.bots)
        return
    if not temperature < np.inf:
        refuse(c, text("The temperature must be a finite number."))
    if c.head.actor == NONE:
        refuse(c, text("The game is over, so no move is legal."))
    move = only_move(c.mask)
    if move == NO_MOVE:
        move = _own_move(c, number, skill, c.kit.temperature if temperature < 0 else temperature)
        # The table gets its generator last, since a search can fail.
        generator = scratch(1, GENERATOR_CELLS)[0]
        copy(c.numbers[:GENERATOR_CELLS], generator)
        if c.bot_forms[number].searches:
            move = search.searched_move(c, move)
        copy(generator, _generator(c))
    c.head.chosen = move
    write(c, text_of(c, writing.name_in(c, c.kit.moves, move)))


@rule
def _answer_view(c: Memory, request: int, first: int, second: int, temperature: float) -> None:
    item = reading.first_in(c, checked_json(c, text("The view")))
    read_view(c, item, first if request == Request.PREVIEW else 0)
    if request == Request.PREVIEW:
        write_field(c, c.fields[second], whole(c.head.players))
        return
    bots.allow(c, c.call.is_restrained > 0)
    if request == Request.ENCODE:
        bots.encode(c, False)
        write(c, array_at(address_of(c.features), (4 * len(c.features),), BYTE))
        write(c, array_at(address_of(c.allowed), (c.kit.network_moves,), BYTE))
        return
    if not total(c.mask):
        refuse(c, text("The view has no legal move: it is not this seat's move."))
    if request == Request.WEIGH:
        bots.run_network(c, False)
        write_odds(c.logits, c.allowed, 1.0, c.reals)
        write(c, array_at(address_of(c.reals), (8 * len(c.mask),), BYTE))
        return
    move = _act(c, item, first, temperature)
    write(c, text_of(c, writing.name_in(c, c.kit.moves, move)))


@rule
def _act(c: Memory, item: int, number: int, temperature: float) -> int:
    """After the view at `item` come the random numbers of the choice, the lapse and the dial, and the bot's name."""
    for index in range(DRAWS + 1):
        item = reading.following(c, item)
        c.draws[index] = reading.read_real(c, item)
        c.numbers[GENERATOR_CELLS + index] = int(min(abs(c.draws[index]), 1.0) * WORD)
    seed_rng(c.numbers, c.numbers[GENERATOR_CELLS:], 0)
    item = reading.following(c, item)
    name, bot = reading.following(c, item), c.bot_forms[c.kit.dial_bot if number == NONE else number]
    skill = bots.read_skill(c, name + 1, reading.end_of(c, name) - 1) if number == NONE else bot.skill
    if bot.searches:
        refuse(c, text("master redeals a game, which a view is not. Ask for it at a table of game.mjs."))
    if bot.strategy != NONE:
        return bots.follow_strategy(c, bot.strategy)
    lower, chance = on_dial(skill)
    level = c.levels[lower + whole(chance > 0 and reading.read_real(c, item) < chance)]
    return bots.ask_network(c, level, temperature, c.draws[DRAWS] < level.lapse)


@rule
def _write_payoffs(c: Memory) -> None:
    if c.head.actor == NONE:
        ask_game(c, Ask.PAY, 0)
    write_byte(c, writing.OPEN_LIST)
    for seat in range(c.head.players):
        writing.separate(c)
        writing.write_real(c, c.reals[seat] if c.head.actor == NONE else 0.0)
    write_byte(c, writing.CLOSE_LIST)


@rule
def _answer_site(c: Memory, request: int, seat: int, given: int, seconds: float) -> None:
    if request == Request.KINDS:
        write_kinds(c, given)
    elif request == Request.TRIALS:
        writing.write_number(c, differing_trials(c, seat, given))
    elif request == Request.UNNOTICED:
        writing.write_number(c, ask_manners(c, Manners.UNNOTICED, seat, given))
    else:
        c.reals[0] = seconds
        _log_events(c)
        ask_manners(c, Manners.REPORT if request == Request.REPORT else Manners.CATCH, seat, given)
        ask_game(c, Ask.MASK, 0)
        _commit(c)


@rule
def _answer(c: Memory, request: int, first: int, second: int, temperature: float) -> None:
    if request >= Request.PLAY:
        copy_bytes(c.saved_position, c.position)
    if request in (Request.VIEW.value, Request.EVENTS.value) and not 0 <= first < c.head.players:
        refuse(c, text("There is no seat %d. Seats run from 0 to %d."), first, c.head.players - 1)
    if request == Request.PLAY:
        _play(c, first)
    elif request == Request.BOT_MOVE:
        _bot_move(c, temperature)
    elif request == Request.APPRAISE:
        _appraise(c, first)
    elif request == Request.VIEW:
        write_view(c, first)
    elif request == Request.EVENTS:
        if second < 0:
            refuse(c, text("'since' must be a whole number from 0, not %d."), second)
        write_events(c, first, second)
    elif request == Request.PAYOFFS:
        _write_payoffs(c)
    elif request == Request.SAVE:
        write_save(c)
    elif request == Request.RULES:
        write(c, c.rules[: c.head.rules_size])
    elif Request.REPORT.value <= request <= Request.KINDS.value:
        _answer_site(c, request, first, second, temperature)
    elif request == Request.DEAL:
        _deal(c)
    elif request == Request.RESTORE:
        _restore(c)
    elif request == Request.ABOUT:
        write(c, text_of(c, c.kit.about))
    else:
        _answer_view(c, request, first, second, temperature)


def kortspill_core(
    request: int,
    first: int,
    second: int,
    temperature: float,
    data: Address,
    work: Address,
    table: Address,
    table_room: int,
    source: Address,
    source_size: int,
    out: Address,
    out_room: int,
) -> int:
    """Returns the length of the answer, which may be more than its room, or NEEDS_ROOM if the table has too little.

    After REFUSED, `out` holds a message that ends with a zero. Only DEAL, RESTORE, PLAY and CATCH change a view.
    """
    numbers, directory = (
        array_at(data, (DIRECTORY + 3 * REGION_COUNT,), INT32),
        array_at(work, (REGION_COUNT, 2), INT64),
    )
    if table_room < numbers[EMPTY_TABLE_SIZE]:
        return NEEDS_ROOM
    for region in range(REGION_COUNT):
        at = DIRECTORY + 3 * region
        base = data if numbers[at] == Base.DATA else work if numbers[at] == Base.WORK else table
        directory[region, 0], directory[region, 1] = base + numbers[at + 1], numbers[at + 2]
    directory[LOG, 1] = (table_room - numbers[EMPTY_TABLE_SIZE]) // 4
    directory[TEXT, 0], directory[TEXT, 1], directory[OUT, 0], directory[OUT, 1] = source, source_size, out, out_room
    c: Memory = memory_at(work)
    c.call.written = c.call.last = c.call.failure = 0
    c.call.is_restrained = c.kit.is_restrained
    try:
        _answer(c, request, first, second, temperature)
    except Exception:
        if not c.call.failure:
            begin_message(c, text("The rules cannot go on from this position, which play does not lead to."), 0, 0, 0)
    if c.call.failure == REFUSED:
        c.out[min(c.call.written, out_room - 1)] = 0
    return c.call.failure or c.call.written
