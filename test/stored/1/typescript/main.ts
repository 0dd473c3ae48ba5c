import { Notes } from "./notes.js";

export const note: Notes.Note = Notes.Note.create({ toString: "Hello", replies: [Notes.Note.create()] });
