// Pages are built from nodes, never from markup, so a name stays text whatever is in it.

export type Child = Node | string | false | null | undefined | readonly Child[];
type Listeners = {
  readonly [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown;
};
export type Attributes = Listeners & { readonly [name: string]: unknown };

function nodesOf(children: readonly Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child ? [child as Node | string] : []));
}

function built<Made extends Element>(element: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return built(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children));
}

export function button(label: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** `options` are values, each with its label. */
export function select<Value extends string>(
  options: readonly (readonly [Value, string])[],
  chosen: string,
  onChoose: (value: Value) => unknown,
  attributes: Attributes = {},
): HTMLSelectElement {
  const element: HTMLSelectElement = html(
    "select",
    { onchange: () => onChoose(element.value as Value), ...attributes },
    options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );
  return element;
}

/** Shows over the page until it is closed. */
export function showDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const close = button("×", () => dialog.close(), { class: "plain close", "aria-label": "Close" });
  const dialog: HTMLDialogElement = html(
    "dialog",
    { class: className, "aria-label": title, onclose: () => dialog.remove() },
    html("header", {}, html("h2", {}, title), close),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
