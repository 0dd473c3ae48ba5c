/** A valid metamodel that uses every part of the notation, laid out as the writer lays it out. */
export const LIBRARY = `@namespace(uri="https://example.org/library", prefix="lib")
@GenModel(documentation="Books, and \\"who\\" has them.")
package library;

import "http://www.eclipse.org/emf/2003/XMLType";

abstract interface Named {
  id attr String[1] name;
  op boolean matches(String pattern, int[0..3] flags @doc(unit="bits")) throws Failure;
}

@Ecore(constraints="hasTitle")
class Book extends Named {
  attr int pages = 100;
  attr double weight = "0.5";
  attr char grade = 'A';
  unsettable attr boolean lent = false;
  attr Genre genre = "poetry";
  attr Date printed = "2014-01-31";
  attr type.Int copies = 1;
  !unique !ordered attr String[*] tags;
  ref Writer[+]#books authors;
  transient ref Shelf#books shelf;
  op void lend(Writer to);
  op void lend(String to);
}

class Writer extends Named {
  ref Book[*]#authors books;
  readonly volatile transient derived attr int bookCount;
  transient attr Failure lastFailure;
  val Note[*] notes;
}

class Shelf extends Box<Book> {
  !resolve val Book[0..50]#shelf books;
  ref places.Room room;
}

class Box<T extends Named> {
  ref T favourite;
  ref Box<? extends T> inner;
  op <U extends T & Named> U find(Box<? super Book> within, Box<?> other);
}

mapentry Note : String -> Book[*];

enum Genre {
  novel = 1;

  @doc(text="verse")
  poetry = 5;

  ~class = 6;
}

transient datatype Failure : java.lang.Exception;

datatype Isbn : "java.util.List<java.lang.String>";

@namespace(uri="https://example.org/library/places", prefix="places")
package places {
  class Room {
    val Shelf[*] shelves;
  }

  class Empty {}
}
`;
