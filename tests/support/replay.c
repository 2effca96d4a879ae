/* Makes the calls of a file at a table, and writes a line for each: its answer, or "!" and its error.
 *
 * A call is a line "NAME SEAT SINCE SIZE", and then SIZE bytes of text. "bot" asks a bot and plays its move, and
 * "new" takes another table, whose memory nothing has written yet.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kortspill.h"

static const char *status(int code) { return code ? NULL : ""; }

static const char *call(kortspill_table *table, const char *name, int seat, int since, const char *text) {
  if (!strcmp(name, "deal")) return status(kortspill_deal(table, text));
  if (!strcmp(name, "restore")) return status(kortspill_restore(table, text));
  if (!strcmp(name, "play")) return status(kortspill_play(table, text));
  if (!strcmp(name, "view")) return kortspill_view(table, seat);
  if (!strcmp(name, "events")) return kortspill_events(table, seat, since);
  if (!strcmp(name, "payoffs")) return kortspill_payoffs(table);
  if (!strcmp(name, "save")) return kortspill_save(table);
  if (!strcmp(name, "about")) return kortspill_about(table);
  if (!strcmp(name, "bot")) return kortspill_bot_move(table, text, since);
  abort();
}

static char *saved(kortspill_table *table) {
  const char *save = kortspill_save(table);
  if (!save) save = "";
  return strcpy(malloc(strlen(save) + 1), save);
}

/* Returns whether a refusal left the game as it was. */
static int answer(kortspill_table *table, FILE *out, const char *name, int seat, int since, const char *text) {
  char *before = saved(table);
  const char *given = call(table, name, seat, since, text);
  int is_kept = 1;
  if (given) {
    fputs(given, out);
    if (!strcmp(name, "bot") && kortspill_play(table, given)) fprintf(out, " !%s", kortspill_error(table));
  } else {
    fprintf(out, "!%s", kortspill_error(table));
    char *after = saved(table);
    is_kept = !strcmp(before, after);
    free(after);
  }
  fputc('\n', out);
  free(before);
  return is_kept;
}

int main(int count, char **paths) {
  FILE *in = fopen(paths[1], "rb"), *out = fopen(paths[count - 1], "wb");
  kortspill_table *table = kortspill_new();
  char name[16];
  for (int seat, since, size, number = 0; fscanf(in, "%15s %d %d %d", name, &seat, &since, &size) == 4; number++) {
    /* No larger than it must be, so that Valgrind sees a read past its end. */
    char *text = calloc(size + 1, 1);
    fgetc(in);
    if (fread(text, 1, size, in) != (size_t)size) abort();
    if (!strcmp(name, "new")) {
      kortspill_free(table);
      table = kortspill_new();
      fputc('\n', out);
    } else if (!answer(table, out, name, seat, since, text)) {
      fprintf(stderr, "Call %d was refused, but changed the game.\n", number);
      return EXIT_FAILURE;
    }
    fflush(out);
    free(text);
  }
  kortspill_free(table);
  return fclose(in) || fclose(out);
}
