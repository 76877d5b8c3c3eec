package dev.orderproducer.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the rows under a table.
 *
 * @param rows {@code --skip-footer}, or null
 * @param texts {@code --footer}
 * @param isForFeed whether the flags will also meet files that nobody has seen yet
 */
public record FooterOptions(@Nullable Long rows, List<String> texts, boolean isForFeed) {
  public static final FooterOptions NONE = new FooterOptions(null, List.of(), false);

  public boolean dropRows() {
    return !texts.isEmpty() || (rows != null && rows > 0);
  }
}
