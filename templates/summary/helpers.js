/** Runs of white space as one space, so that each fact stays on its line. */
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const joined = (texts) => texts.map(tidy).filter(Boolean).join(", ");
const namesOf = (members) => joined(members.flatMap((member) => member.name));
const withSubGoals = (goals) => all(goals).flatMap((goal) => [goal, ...withSubGoals(goal.subGoal)]);

/** The paper's own schema makes each element single, where GameXML lets it repeat. */
const all = (values) => [values ?? []].flat();

/** `[label, text]` for each line about a model in the paper's XML. */
function factsOfXml(model) {
  const [game, engine] = ["Game", "GameEngine"].map((name) => model.all().find((one) => one.eClass().name === name));
  return [
    ["Explanation", tidy(game?.start)],
    ["Game Name", tidy(engine?.gameName)],
    ["Game Element Types", joined(all(engine?.gameElement).map((element) => element.gameElementType))],
    ["Non-movable Element Types", namesOf(all(engine?.nonmovableElement))],
    ["Movable Element Types", namesOf(all(engine?.movableElement))],
    ["Board X-Coordinates", tidy(engine?.board?.xCoordinates)],
    ["Board Y-Coordinates", tidy(engine?.board?.yCoordinates)],
    ...all(engine?.player).flatMap((player) => [
      ["Player Name", tidy(player.playerName)],
      ...all(player.action).flatMap((action) => [
        ["Player's Action X-Coordinate", tidy(action.coordinateX)],
        ["Player's Action Y-Coordinate", tidy(action.coordinateY)],
      ]),
      ["Player's Goals", namesOf(withSubGoals(player.goal))],
    ]),
  ];
}

function factsOfBoardGame(game) {
  return [
    ["Explanation", tidy(game.description)],
    ["Game Name", tidy(game.gameName)],
    ["Non-movable Element Types", namesOf([...all(game.board), ...game.staticGameElements])],
    ["Movable Element Types", namesOf(game.dynamicGameElements)],
    ["Board Shape", tidy(game.board?.shape)],
    ["Board X-Coordinates", joined(game.board?.columnLabels ?? [])],
    ["Board Y-Coordinates", joined(game.board?.rowLabels ?? [])],
    ...game.gamePlayers.flatMap((player) => [
      ["Player Name", tidy(player.name)],
      ["Player's Actions", namesOf(player.actions)],
      ["Player's Goals", namesOf(player.goals)],
    ]),
    ["States", namesOf(game.gameState)],
    ["Events", namesOf(game.events)],
    ["Rules", namesOf(game.gameRules)],
    ["Goals", namesOf(game.goals)],
    ["Levels", namesOf(game.levels)],
  ];
}

/** The lines of the summary, and its file: `ChessGame.str` for the game "Chess Game". */
export function summarize(model, metamodel) {
  const facts = metamodel.name === "BoardGame" ? factsOfBoardGame(model.root) : factsOfXml(model);
  const words = new Map(facts).get("Game Name").match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["Game"];
  const name = [...words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join("")];
  return { path: `${name.slice(0, 60).join("")}.str`, facts: facts.filter(([, text]) => text !== "") };
}
