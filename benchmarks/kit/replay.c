/* Prints how many steps a second the C library makes of a file in which each line is a deal's options or a move. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "kortspill.h"

static char text[1 << 22], *lines[1 << 18];

int main(int count, char **arguments) {
  FILE *file = count == 2 ? fopen(arguments[1], "r") : NULL;
  if (!file || !fread(text, 1, sizeof text - 1, file)) return 2;
  int line_count = 0;
  for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) lines[line_count++] = line;

  kortspill_table *table = kortspill_new();
  long steps = 0;
  clock_t start = clock();
  while (clock() - start < CLOCKS_PER_SEC / 2) {
    for (int at = 0; at < line_count; at++) {
      int is_deal = lines[at][0] == '{';
      if ((is_deal ? kortspill_deal : kortspill_play)(table, lines[at])) return 1;
      steps += !is_deal;
    }
  }
  printf("%f\n", (double)steps * CLOCKS_PER_SEC / (double)(clock() - start));
  return 0;
}
