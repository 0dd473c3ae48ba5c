export interface ProgramParts {
  /** The file for each name after `uses`. By default it is NAME.atl, beside the file that uses it. */
  readonly libraries?: Readonly<Record<string, string>> | undefined;
  /** Modules whose rules and helpers replace those of the same name, and add to the others. */
  readonly superimpose?: readonly string[] | undefined;
}
