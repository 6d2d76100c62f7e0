/** An attribute is set to "" when true, and left out when false or undefined. */
type Attributes = Record<string, string | number | boolean | undefined>;

/** A child that is false, null or undefined is left out, so `condition && node` works. */
export type Child = Node | string | false | null | undefined;

/** Builds an element. Strings become text nodes, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** Lets the browser paint and answer keys, in the middle of a long piece of work. */
export function pause(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

/** Returns the elements below `root` that match, as an array. */
export function all<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

/** Returns the details elements around an element, innermost first. */
export function detailsAround(element: Element): HTMLDetailsElement[] {
  const details = element.parentElement?.closest("details");
  return details ? [details, ...detailsAround(details)] : [];
}
