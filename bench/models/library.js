// Seeded instances of library.emf.
const BOOKS_ON_A_SHELF = 100;
const TOPICS = ["History", "Travel", "Poetry", "Arts &amp; Crafts"];
const STATUSES = ["", ' status="drafted"', ' status="reviewed"'];
const PAGES = ["", ' pages="4"', ' pages="12"', ' pages="30"'];

export const XMI =
  'xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';

/** Gives a function that gives a whole number below its argument. */
export function seeded() {
  let state = 2014;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

function linksTo(name, books) {
  const pathOf = (book) => `//@shelves.${Math.floor(book / BOOKS_ON_A_SHELF)}/@books.${book % BOOKS_ON_A_SHELF}`;
  return books.length > 0 ? ` ${name}="${books.map(pathOf).join(" ")}"` : "";
}

/** Each book has nine parts, three of which cite any book. Half of the books have a prequel. */
export function* libraryLines(objects) {
  const below = seeded();
  const books = Array.from({ length: objects / 10 }, () => ({ prequels: [], sequels: [] }));
  for (let book = 1; book < books.length; book += 2) {
    const prequel = below(book);
    books[book].prequels.push(prequel);
    books[prequel].sequels.push(book);
  }
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<lib:Library ${XMI} xmlns:lib="urn:bench:library" title="All">`;
  for (const [book, { prequels, sequels }] of books.entries()) {
    if (book % BOOKS_ON_A_SHELF === 0) yield `  <shelves title="Shelf${book / BOOKS_ON_A_SHELF}">`;
    yield `    <books title="Book${book}"${linksTo("prequels", prequels)}${linksTo("sequels", sequels)}>`;
    for (let part = 0; part < 9; part++) {
      const common = `title="p${book}.${part}"${STATUSES[below(3)]}${PAGES[below(4)]}`;
      yield part < 6
        ? `      <parts xsi:type="lib:Chapter" ${common} topic="${TOPICS[below(4)]}"/>`
        : `      <parts xsi:type="lib:Citation" ${common}${linksTo("cited", [below(books.length)])}/>`;
    }
    yield "    </books>";
    if ((book + 1) % BOOKS_ON_A_SHELF === 0 || book === books.length - 1) yield "  </shelves>";
  }
  yield "</lib:Library>";
}
