import { gris } from "./gris.js";
import { idioten } from "./idioten.js";
import { krig } from "./krig.js";
import { kortOgLang, liverpool, remi } from "./rummy.js";
import { glass, uno, vriAtter } from "./shedding.js";

/** main.js adds a plain one for each other game. @type {Record<string, Layout>} */
export const LAYOUTS = {
  uno,
  "vri-atter": vriAtter,
  idioten,
  glass,
  gris,
  krig,
  liverpool,
  remi,
  "kort-og-lang": kortOgLang,
};
