export function hasScheme(reference: string): boolean {
  return /^[a-z][\w+.-]+:/i.test(reference);
}

export function splitFragment(reference: string): { location: string; fragment: string } {
  const hash = reference.indexOf("#");
  if (hash < 0) return { location: reference, fragment: "" };
  return { location: reference.slice(0, hash), fragment: reference.slice(hash + 1) };
}

export function resolveUri(reference: string, base: string): string {
  if (hasScheme(reference) && !reference.startsWith("file:")) return reference;
  return URL.canParse(reference, base) ? new URL(reference, base).href : reference;
}

/** With its closing slash. */
export function folderOf(uri: string): string {
  return uri.slice(0, uri.lastIndexOf("/") + 1);
}

/** With a closing slash, whether or not it had one. */
export function asFolder(uri: string): string {
  return uri.endsWith("/") ? uri : `${uri}/`;
}

export function fileNameOf(uri: string): string {
  const name = uri.slice(uri.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The file's name without its extension. */
export function stemOf(uri: string): string {
  return fileNameOf(uri).replace(/\.[^.]*$/, "");
}

/** In lower case and with its dot, or "". */
export function extensionOf(path: string): string {
  return /\.[^./\\]+$/.exec(path)?.[0].toLowerCase() ?? "";
}

/** `uri` as a relative path from the file `base`, where the two share a root. */
export function relativeUri(uri: string, base: string): string {
  const [to, from] = [uri.split("/"), base.split("/").slice(0, -1)];
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && to[shared] === from[shared]) shared++;
  const rootLength = /^file:\/\/\/[a-z]:/i.test(uri) ? 4 : 3;
  if (shared < rootLength) return uri;
  const path = "../".repeat(from.length - shared) + to.slice(shared).join("/");
  return hasScheme(path) ? `./${path}` : path;
}

/** What a reference in the file `from` must become to mean the same in the file `to`. */
export function rebase(reference: string, from: string, to: string): string {
  if (folderOf(from) === folderOf(to) || hasScheme(reference) || /^[/#]/.test(reference)) return reference;
  const { location } = splitFragment(reference);
  return relativeUri(resolveUri(location, from), to) + reference.slice(location.length);
}
