import type { IParserErrorMessageProvider, TokenType } from "chevrotain";

/** For a parser that words its own errors: each of Chevrotain's messages only lists what was expected. */
export function expectationsJoinedBy(separator: string): IParserErrorMessageProvider {
  const labels = (types: (TokenType | undefined)[]): string =>
    [...new Set(types.map((type) => type?.LABEL))].join(separator);
  return {
    buildMismatchTokenMessage: ({ expected }) => labels([expected]),
    buildNoViableAltMessage: ({ expectedPathsPerAlt, customUserDescription }) =>
      customUserDescription ?? labels(expectedPathsPerAlt.flat().map((path) => path[0])),
    buildEarlyExitMessage: ({ expectedIterationPaths, customUserDescription }) =>
      customUserDescription ?? labels(expectedIterationPaths.map((path) => path[0])),
    buildNotAllInputParsedMessage: () => "the end of the file",
  };
}
