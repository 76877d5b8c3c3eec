package dev.orderproducer.lifecycle;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks through an exception's causes, because the client wraps a first error in later ones. */
public final class Causes {
  private Causes() {}

  public static Stream<Throwable> of(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
  }

  public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
    return of(failure).filter(type::isInstance).map(type::cast).findFirst();
  }

  public static boolean include(Throwable failure, Class<? extends Throwable> type) {
    return of(failure).anyMatch(type::isInstance);
  }

  public static boolean mention(Throwable failure, String text) {
    return of(failure).anyMatch(cause -> String.valueOf(cause.getMessage()).contains(text));
  }

  /** The innermost message, which is the least generic, without its full stop. */
  public static String rootMessage(Throwable failure) {
    Throwable root =
        of(failure).reduce(failure, (outer, inner) -> inner.getMessage() == null ? outer : inner);
    return requireNonNullElse(root.getMessage(), root.toString()).replaceFirst("[.\\s]+$", "");
  }
}
