import { gris } from "./gris.js";
import { idioten } from "./idioten.js";
import { krig } from "./krig.js";
import { kortOgLang, liverpool, remi } from "./rummy/index.js";
import { glass, uno, vriAtter } from "./shedding.js";

/** Any other game gets a plain one. */
export const LAYOUTS = new Map(
  Object.entries({
    uno,
    "vri-atter": vriAtter,
    idioten,
    glass,
    gris,
    krig,
    liverpool,
    remi,
    "kort-og-lang": kortOgLang,
  }),
);
