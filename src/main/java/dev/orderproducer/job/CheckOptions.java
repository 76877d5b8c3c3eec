package dev.orderproducer.job;

import org.jspecify.annotations.Nullable;

/**
 * What the check holds an input to.
 *
 * @param expect how many rows it must have, or null
 * @param loadTopic where checkpoints live, which no order may replace
 * @param grouped whether orders are made of all the rows with one key
 */
public record CheckOptions(
    @Nullable Long expect, Rejects rejects, String loadTopic, long commitEvery, boolean grouped) {

  public boolean takesRejects() {
    return rejects.limit().isPresent();
  }
}
