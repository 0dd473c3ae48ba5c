// The part of zod that settings need. Naming it lets the bundle leave out the rest, which would slow each start.
export {
  array,
  boolean,
  describe,
  discriminatedUnion,
  int,
  literal,
  minLength,
  optional,
  record,
  refine,
  strictObject,
  string,
} from "zod/mini";
