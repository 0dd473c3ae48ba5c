// The part of zod that settings need. Naming it lets the bundle leave out the rest, which would slow each start.
export { array, optional, record, strictObject, string } from "zod/mini";
