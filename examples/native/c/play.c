/* One game against `hard`. With a kit from `kortspill export hard --game uno --native host --out kit`:
 *
 *   cc play.c -I kit/native -L kit/native/linux-x64 -lkortspill -Wl,-rpath,'$ORIGIN/kit/native/linux-x64' -o play
 *   ./play [SEED]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "kortspill.h"

enum { YOU = 0 };

static kortspill_table *table;

static void stop(void) {
  fprintf(stderr, "%s\n", kortspill_error(table));
  kortspill_free(table);
  exit(EXIT_FAILURE);
}

static const char *checked(const char *text) {
  if (!text) stop();
  return text;
}

/* Your app parses the JSON, with cJSON or the like, and asks its user. This takes the first legal move. */
static const char *choose(const char *view) {
  static char move[256];
  printf("Your view: %s\n", view);
  sscanf(strstr(view, "\"legal\":"), "\"legal\":[\"%255[^\"]", move);
  return move;
}

static void show_new_events(void) {
  static int seen;
  const char *events = checked(kortspill_events(table, YOU, seen));
  for (const char *event = events; (event = strchr(event, '{')); event++, seen++)
    printf("Event: %.*s\n", (int)strcspn(event, "}") + 1, event);
}

int main(int count, char **arguments) {
  char options[64];
  if (count > 1) snprintf(options, sizeof options, "{\"seed\": %s}", arguments[1]);
  else snprintf(options, sizeof options, "{\"seed\": %lld}", (long long)time(NULL));

  table = kortspill_new();
  if (kortspill_deal(table, options)) stop();
  show_new_events();
  for (int actor; (actor = kortspill_actor(table)) >= 0;) {
    const char *move = actor == YOU ? choose(checked(kortspill_view(table, YOU)))
                                    : checked(kortspill_bot_move(table, "hard", -1));
    if (kortspill_play(table, move)) stop();
    show_new_events();
  }
  printf("Payoffs: %s\n", checked(kortspill_payoffs(table)));
  kortspill_free(table);
  return EXIT_SUCCESS;
}
