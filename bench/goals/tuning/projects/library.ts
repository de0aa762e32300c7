import { listing } from './listing';

/** A Java lending library. Its bugs: early returns earn a negative fine, and titles are compared by identity. */
export const library = () => listing`
=== README.md
# Lending desk

Compile with: javac -d out src/*.java
=== library.properties
branch.name=Riverside
opening.hour=9
closing.hour=18
=== src/Main.java
public class Main {
    public static void main(String[] args) {
        Catalog catalog = new Catalog();
        catalog.add(new Book("Garden Birds", 1998));
        System.out.println(catalog.size() + " in stock");
    }
}
=== src/Book.java
public class Book {
    private final String title;
    private final int year;

    public Book(String title, int year) {
        this.title = title;
        this.year = year;
    }

    public String getTitle() {
        return title;
    }
}
=== src/Catalog.java
import java.util.ArrayList;
import java.util.List;

public class Catalog {
    private final List<Book> books = new ArrayList<>();

    public void add(Book book) {
        books.add(book);
    }

    public int size() {
        return books.size();
    }

    public Book find(String title) {
        for (Book book : books) {
            if (book.getTitle() == title) {
                return book;
            }
        }
        return null;
    }
}
=== src/Fines.java
public class Fines {
    static final int CENTS_PER_DAY = 35;

    public static int fineInCents(int daysLate) {
        return daysLate * CENTS_PER_DAY;
    }
}
=== src/Member.java
public class Member {
    static final int MAX_LOANS = 7;
    private int loans;

    public boolean canBorrow() {
        return loans < MAX_LOANS;
    }
}
=== docs/rules.txt
Keep quiet in the reading room.
No food or drink near the shelves.
Dogs wait outside.
`;
