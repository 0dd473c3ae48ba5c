import type { XmlNode, XmlValue } from "../../formats/index.js";

/** Hears what is wrong with an element, or with one of its attributes. */
export type Report = (
  code: string,
  node: XmlNode,
  message: string,
  more?: { readonly attribute?: XmlValue; readonly hint?: string },
) => void;
