export { importsOf } from "./lib/imports.js";
export { BASE_CLASSES, JavaGame } from "./lib/java-game.js";
export { packageName } from "./lib/names.js";
export { javadoc, lines, list, string } from "./lib/text.js";

/** Each has a file in `_ui`. */
export const UI_CLASSES =
  "Launcher Session TextBoard TextPlay MovePicker BoardLayout BoardView PiecePainter MarkPainter DiceView GameWindow".split(
    " ",
  );
