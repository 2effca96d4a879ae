/* Lets GDScript in Godot 3 call kortspill.h, as `call_native("standard_varcall", "bridge_view", [table, seat])`.
 *
 * It declares the little that it needs of GDNative's core API 1.0, so that it compiles without Godot's headers.
 */
#include <stdbool.h>
#include <stdint.h>

#include "kortspill.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

typedef struct { int64_t opaque[3]; } variant;
typedef struct { void *opaque; } string;
typedef void (*function)(void);
typedef struct {
  unsigned type, major, minor;
  const void *next;
  unsigned extension_count;
  const void *extensions;
  function functions[];
} core_api;
typedef struct {
  bool in_editor;
  uint64_t hashes[3];
  const void *reporters[2], *library;
  const core_api *api;
} init_options;

static const core_api *api;

/* Each number is the function's place in Godot's gdnative_api.json. */
#define godot_array_operator_index ((variant *(*)(void *, int))api->functions[334])
#define godot_variant_new_nil ((void (*)(variant *))api->functions[509])
#define godot_variant_new_int ((void (*)(variant *, int64_t))api->functions[512])
#define godot_variant_new_string ((void (*)(variant *, const string *))api->functions[514])
#define godot_variant_as_int ((int64_t (*)(const variant *))api->functions[539])
#define godot_variant_as_real ((double (*)(const variant *))api->functions[540])
#define godot_variant_as_string ((string (*)(const variant *))api->functions[541])
#define godot_char_string_get_data ((const char *(*)(const string *))api->functions[572])
#define godot_char_string_destroy ((void (*)(string *))api->functions[573])
#define godot_string_utf8 ((string (*)(const string *))api->functions[678])
#define godot_string_chars_to_utf8 ((string (*)(const char *))api->functions[681])
#define godot_string_destroy ((void (*)(string *))api->functions[721])

EXPORTED void godot_gdnative_init(const init_options *options) { api = options->api; }

static variant number(int64_t value) {
  variant result;
  godot_variant_new_int(&result, value);
  return result;
}

static variant text(const char *value) {
  variant result;
  godot_variant_new_nil(&result);
  if (value) {
    string own = godot_string_chars_to_utf8(value);
    godot_variant_new_string(&result, &own);
    godot_string_destroy(&own);
  }
  return result;
}

#define GIVEN(index) godot_array_operator_index(given, index)
#define NUMBER(index) ((int)godot_variant_as_int(GIVEN(index)))
#define TABLE ((kortspill_table *)(intptr_t)godot_variant_as_int(GIVEN(0)))
#define BRIDGE(name, answer) EXPORTED variant bridge_##name(void *given) { (void)given; return answer; }
/* For a function whose argument after the table is text. */
#define BRIDGE_TEXT(name, answer)                                                     \
  EXPORTED variant bridge_##name(void *given) {                                       \
    string wide = godot_variant_as_string(GIVEN(1)), utf8 = godot_string_utf8(&wide); \
    const char *argument = godot_char_string_get_data(&utf8);                         \
    variant result = answer;                                                          \
    godot_char_string_destroy(&utf8);                                                 \
    godot_string_destroy(&wide);                                                      \
    return result;                                                                    \
  }

BRIDGE(new, number((intptr_t)kortspill_new()))
BRIDGE(free, (kortspill_free(TABLE), number(0)))
BRIDGE(error, text(kortspill_error(TABLE)))
BRIDGE(about, text(kortspill_about(TABLE)))
BRIDGE(actor, number(kortspill_actor(TABLE)))
BRIDGE(view, text(kortspill_view(TABLE, NUMBER(1))))
BRIDGE(events, text(kortspill_events(TABLE, NUMBER(1), NUMBER(2))))
BRIDGE(payoffs, text(kortspill_payoffs(TABLE)))
BRIDGE(save, text(kortspill_save(TABLE)))
BRIDGE_TEXT(deal, number(kortspill_deal(TABLE, argument)))
BRIDGE_TEXT(play, number(kortspill_play(TABLE, argument)))
BRIDGE_TEXT(restore, number(kortspill_restore(TABLE, argument)))
BRIDGE_TEXT(bot_move, text(kortspill_bot_move(TABLE, argument, godot_variant_as_real(GIVEN(2)))))
