// The form of `mdd.json`. `mdd.schema.json` is made from it: see test/node/project.test.ts.
import type * as Zod from "../workspace/settings-schema.js";

export function projectSchema(z: typeof Zod) {
  const text = () => z.string().check(z.minLength(1));
  const required = (description: string) => text().check(z.describe(description));
  const optional = (description: string) => z.optional(required(description));
  const list = (description: string) => z.optional(z.array(text()).check(z.describe(description)));
  const table = (description: string) => z.optional(z.record(z.string(), z.string()).check(z.describe(description)));
  const model = optional("The model to read. By default the project's.");

  const steps = [
    z.strictObject({
      run: z.literal("validate"),
      paths: list("Files, or folders to search for models. By default the project's model."),
      constraints: list("Complete OCL files to check, besides the project's."),
    }),
    z.strictObject({
      run: z.literal("convert"),
      model,
      output: required("The file to write. Its extension chooses the format."),
    }),
    z
      .strictObject({
        run: z.literal("transform"),
        model,
        to: optional("The metamodel to end at. The transformations are found."),
        with: optional("The transformation to run."),
        in: table("Inputs, by their names in the transformation."),
        out: table("Files for the outputs, by their names in the transformation."),
        metamodels: table("Metamodels, by their names in the transformation."),
        libraries: table("The file for each 'uses NAME'."),
        superimpose: list("Modules whose rules and helpers take over."),
        output: optional("The file of the only output; otherwise the folder for all that is written."),
      })
      .check(
        z.refine(
          (step) => (step.to === undefined) !== (step.with === undefined),
          "A transform step needs either 'to', a metamodel, or 'with', a transformation.",
        ),
        z.refine((step) => step.output ?? step.out, "A transform step needs 'output' or 'out'."),
      ),
    z.strictObject({
      run: z.literal("generate"),
      model,
      template: required("A folder in ./templates, a bundled template, or the path of a folder."),
      output: optional("The folder to write to. By default generated/NAME."),
      set: table("Values for the template's settings."),
    }),
    z.strictObject({
      run: z.literal("diagram"),
      model,
      output: required("The file to write: .svg, .mmd or .dot."),
      focus: list("Draws only these classes or objects, and their neighbours."),
      depth: z.optional(z.int().check(z.describe("How many lines away from the focus a neighbour may be."))),
      objects: z.optional(z.boolean().check(z.describe("Draws plain objects, also for a metamodel or a game."))),
    }),
  ] as const;

  const schema = z.strictObject({
    $schema: z.optional(z.string()),
    version: z.optional(z.literal(1).check(z.describe("The version of this file's format."))),
    model: optional("The model for steps, and for 'mdd generate', where none is named."),
    metamodels: list("Metamodels (.ecore, .emf, .xsd) that every command knows."),
    constraints: list("Complete OCL files that hold for every model."),
    map: table("From URI prefixes to folders."),
    steps: z.optional(
      z.array(z.discriminatedUnion("run", steps)).check(z.describe("What 'mdd build' does, in order.")),
    ),
  });
  return { schema, keys: [schema, ...steps].flatMap(({ shape }) => Object.keys(shape)) };
}
