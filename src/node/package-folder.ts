/** The URI of mdd's own folder. The source's folders lie two levels below it, and the built files one. */
export const PACKAGE_FOLDER = import.meta.url.replace(/(src\/node|[^/]+)\/[^/]*$/, "");
