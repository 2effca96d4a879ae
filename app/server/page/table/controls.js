// The buttons above the hand, and the question that a card or a position asks.

import { mark } from "../cards/art.js";
import { button, h } from "../ui/dom.js";

/** @param {(Action | false | undefined)[]} actions */
export function actionBar(actions) {
  const buttons = actions.map((action, place) => {
    if (!action) return h("span", { key: place });
    const { label, click, move, isPrimary, isOn, repeats } = action;
    const more = { "aria-pressed": isOn, "data-move": move?.name, "data-repeats": repeats };
    return button(label, click, { key: place, class: click && isPrimary && "primary", ...more });
  });
  return h(".actions", { role: "group", "aria-label": "Moves" }, buttons);
}

/** @param {Scene} scene @param {Choices} choices @param {Click} cancel */
export function choicesPopup(scene, { title, options }, cancel) {
  const buttons = options.map(({ label, mark: sign, moves }) =>
    button([sign && mark(sign), label], () => scene.play(...moves), {
      key: label,
      class: "light",
      "data-move": moves[0].name,
    }),
  );
  const close = cancel && button("×", cancel, { class: "close", "aria-label": "Cancel", "data-key": "escape" });
  const header = h("header", {}, h("span", {}, title), close);
  return h("section.popup.choices", { "aria-label": title }, header, h(".options", {}, buttons));
}
