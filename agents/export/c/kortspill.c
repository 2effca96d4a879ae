/* Gives the core its memory. It includes no header of the C library, which the linker lacks for Android and iOS. */

#ifdef _WIN32
#define KORTSPILL_API __declspec(dllexport)
#else
/* Xcode would strip a function that Dart only looks up by its name. */
#define KORTSPILL_API __attribute__((visibility("default"), used))
#endif
#include "kortspill.h"

#include <stddef.h>

void *malloc(size_t size);
void *realloc(void *block, size_t size);
void free(void *block);

extern const int kortspill_data[];
int kortspill_core(int request, int first, int second, double temperature, const void *data, void *work, void *table,
                   int table_room, const char *text, int text_size, char *out, int out_room);

enum { ABOUT, DEAL, RESTORE, PLAY = 7, BOT_MOVE, VIEW, EVENTS, PAYOFFS, SAVE };
enum { REFUSED = -1, NEEDS_ROOM = -2, WORK_SIZE = 0, ACTOR = 1 };
enum { LEAST_ROOM = 1 << 14, MOST_BYTES = 1 << 26 };

typedef struct {
  char *bytes;
  int room;
} buffer;

struct kortspill_table {
  void *work;
  buffer game;
  /* Used in turn, so that one call's answer can be the next one's argument. */
  buffer answers[2];
  int turn;
  const char *error;
};

static int grow(buffer *own, int room) {
  char *bytes = realloc(own->bytes, (size_t)room);
  if (bytes) *own = (buffer){bytes, room};
  return bytes != NULL;
}

static const char *fail(kortspill_table *table, const char *error) {
  if (table) table->error = error;
  return NULL;
}

/* The core quotes bad input in its messages, which must be UTF-8 too. */
static int is_utf8(const unsigned char *text) {
  static const unsigned lowest[] = {0, 0x80, 0x800, 0x10000};
  while (*text) {
    unsigned letter = *text++;
    if (letter < 0x80) continue;
    if (letter < 0xC0 || letter >= 0xF8) return 0;
    int more = letter >= 0xF0 ? 3 : letter >= 0xE0 ? 2 : 1;
    letter &= 0x3F >> more;
    for (int index = 0; index < more; index++) {
      if (*text >> 6 != 2) return 0;
      letter = letter << 6 | (*text++ & 0x3F);
    }
    if (letter < lowest[more] || letter > 0x10FFFF || (letter >= 0xD800 && letter < 0xE000)) return 0;
  }
  return 1;
}

static const char *ask(kortspill_table *table, buffer *game, int request, const char *text, int first, int second,
                       double temperature) {
  int size = 0;
  if (!text) return fail(table, "The text is NULL.");
  while (text[size])
    if (++size > MOST_BYTES) return fail(table, "The text is over the limit of 64 MiB.");
  if (!is_utf8((const unsigned char *)text)) return fail(table, "The text is not UTF-8.");
  buffer *out = &table->answers[table->turn ^= 1];
  for (int fits = out->bytes || grow(out, LEAST_ROOM); fits;) {
    int length = kortspill_core(request, first, second, temperature, kortspill_data, table->work, game->bytes,
                                game->room, text, size, out->bytes, out->room - 1);
    if (length == REFUSED) return fail(table, out->bytes);
    if (length == NEEDS_ROOM) {
      if (game->room >= MOST_BYTES) return fail(table, "The game's events are over the limit of 64 MiB.");
      fits = grow(game, game->room ? 2 * game->room : LEAST_ROOM);
    } else if (length >= out->room) {
      fits = grow(out, length + length / 4 + 1);
    } else {
      out->bytes[length] = 0;
      table->error = "";
      return out->bytes;
    }
  }
  return fail(table, "There is no more memory.");
}

static const char *ask_game(kortspill_table *table, int request, const char *text, int first, int second,
                            double temperature) {
  if (!table || !table->game.bytes) return fail(table, "The table has no game. Deal or restore one first.");
  return ask(table, &table->game, request, text, first, second, temperature);
}

/* These requests overwrite the game that they get, even if they fail. */
static const char *ask_anew(kortspill_table *table, int request, const char *text) {
  buffer game = {NULL, 0};
  const char *answer = table ? ask(table, &game, request, text, 0, 0, 0) : NULL;
  if (answer && request != ABOUT) {
    free(table->game.bytes);
    table->game = game;
  } else {
    free(game.bytes);
  }
  return answer;
}

kortspill_table *kortspill_new(void) {
  kortspill_table *table = malloc(sizeof *table);
  if (!table) return NULL;
  *table = (kortspill_table){.work = malloc((size_t)kortspill_data[WORK_SIZE]), .error = ""};
  if (table->work) return table;
  free(table);
  return NULL;
}

void kortspill_free(kortspill_table *table) {
  if (!table) return;
  free(table->work);
  free(table->game.bytes);
  free(table->answers[0].bytes);
  free(table->answers[1].bytes);
  free(table);
}

const char *kortspill_error(const kortspill_table *table) { return table ? table->error : "The table is NULL."; }

const char *kortspill_about(kortspill_table *table) { return ask_anew(table, ABOUT, ""); }

int kortspill_deal(kortspill_table *table, const char *options) { return ask_anew(table, DEAL, options) ? 0 : -1; }

int kortspill_restore(kortspill_table *table, const char *save) { return ask_anew(table, RESTORE, save) ? 0 : -1; }

int kortspill_actor(const kortspill_table *table) {
  return table && table->game.bytes ? ((const int *)(void *)table->game.bytes)[ACTOR] : -1;
}

const char *kortspill_view(kortspill_table *table, int seat) { return ask_game(table, VIEW, "", seat, 0, 0); }

const char *kortspill_events(kortspill_table *table, int seat, int since) {
  return ask_game(table, EVENTS, "", seat, since, 0);
}

int kortspill_play(kortspill_table *table, const char *move) { return ask_game(table, PLAY, move, -1, 0, 0) ? 0 : -1; }

const char *kortspill_bot_move(kortspill_table *table, const char *bot, double temperature) {
  return ask_game(table, BOT_MOVE, bot ? bot : "", 0, 0, temperature);
}

const char *kortspill_payoffs(kortspill_table *table) { return ask_game(table, PAYOFFS, "", 0, 0, 0); }

const char *kortspill_save(kortspill_table *table) { return ask_game(table, SAVE, "", 0, 0, 0); }
