package dev.orderproducer.job;

import dev.orderproducer.problem.Problem;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Where bad orders are set aside. The defaults are those of a run that takes none. */
public interface Rejects extends AutoCloseable {
  Rejects NONE = new Rejects() {};

  /** The rejects that were added between two marks. */
  record Lines(long from, long to) {}

  /** What becomes of the user's file. */
  sealed interface Update {}

  /** The file gets these lines and no others. */
  record Replace(Lines lines) implements Update {}

  /**
   * A feed's file also keeps the lines of files that this run does not see.
   *
   * @param keptCheckpoints the numbers of the stored checkpoints that no file of their name
   *     continues
   * @param replacedFiles in a feed that knows no files, the paths and the names of those that the
   *     run has read
   */
  record Merge(
      String loadId,
      List<OfFile> added,
      BitSet keptCheckpoints,
      Set<Continuation> continuations,
      Set<String> replacedFiles)
      implements Update {}

  /**
   * A file of the run, by the name that it was given, starts with the orders of this checkpoint.
   */
  record Continuation(long checkpoint, String file) {}

  /**
   * The rejects of one file of a feed. The number is empty if it gets no checkpoint of the feed's.
   * A feed that knows no files gives the absolute path instead.
   */
  record OfFile(Lines lines, OptionalLong checkpoint, Optional<String> path) {}

  /**
   * The most rejects that the run takes. It is empty if a bad order is a problem like any other.
   */
  default OptionalLong limit() {
    return OptionalLong.empty();
  }

  /** Returns the position after the rejects that have been added so far. */
  default long mark() {
    return 0;
  }

  default void add(Problem problem, String text) {}

  /** Until this is called, the user's file is untouched. */
  default void save(Update update) {}

  @Override
  default void close() {}
}
