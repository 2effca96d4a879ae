/* A card game with its opponents, exported by kortspill. See README.md, and LICENSE for the MIT licence.
 *
 * All text is UTF-8 and ends with a zero. Text that a function returns belongs to the table: do not free it. It lasts
 * until the next call with that table has returned, so it can be that call's argument.
 *
 * A function that fails returns NULL or -1, and leaves the game as it was. kortspill_error then names the cause.
 * Tables share nothing. Use each from one thread at a time.
 */
#ifndef KORTSPILL_H
#define KORTSPILL_H

#ifndef KORTSPILL_API
#define KORTSPILL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kortspill_table kortspill_table;

/* A table with no game yet, or NULL if there is no memory for one. */
KORTSPILL_API kortspill_table *kortspill_new(void);
KORTSPILL_API void kortspill_free(kortspill_table *table);

/* Why the last call with this table failed, or "". It does not count as a call. */
KORTSPILL_API const char *kortspill_error(const kortspill_table *table);

/* JSON: the game's name, its player counts, its house rules, its moves and this kit's bots. */
KORTSPILL_API const char *kortspill_about(kortspill_table *table);

/* Start a game from JSON such as {"players": 4, "rules": {}, "seed": 1}. Only the seed is needed. Returns 0. */
KORTSPILL_API int kortspill_deal(kortspill_table *table, const char *options);

/* The seat that moves now, from 0. It is -1 when the game is over, and before a deal. It does not count as a call. */
KORTSPILL_API int kortspill_actor(const kortspill_table *table);

/* JSON: all that the seat knows, with its "legal" moves. */
KORTSPILL_API const char *kortspill_view(kortspill_table *table, int seat);

/* JSON: a list of what the seat has seen of this game, without the first `since` events. */
KORTSPILL_API const char *kortspill_events(kortspill_table *table, int seat, int since);

/* Make the actor's move with this name. Returns 0. */
KORTSPILL_API int kortspill_play(kortspill_table *table, const char *move);

/* The name of the move that a bot would make for the actor. `bot` is a name such as "hard" or "skill@0.4", or NULL for
 * the one that was exported. A temperature of 0 is always the best move, and -1 is the bot's own. */
KORTSPILL_API const char *kortspill_bot_move(kortspill_table *table, const char *bot, double temperature);

/* JSON: a number from -1 to 1 for each seat. They are zeros until the game is over. */
KORTSPILL_API const char *kortspill_payoffs(kortspill_table *table);

/* The whole game as text, hidden cards included. kortspill_restore puts it on any table, and returns 0. */
KORTSPILL_API const char *kortspill_save(kortspill_table *table);
KORTSPILL_API int kortspill_restore(kortspill_table *table, const char *save);

#ifdef __cplusplus
}
#endif

#endif
