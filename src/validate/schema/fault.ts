import type { XmlNode, XmlValue } from "../../formats/index.js";

/** What is wrong with an element, or with one of its attributes. */
export interface Fault {
  readonly code: string;
  readonly node: XmlNode;
  readonly attribute?: XmlValue;
  readonly message: string;
  readonly hint?: string;
}
