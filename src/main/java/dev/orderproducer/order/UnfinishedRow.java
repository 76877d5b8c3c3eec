package dev.orderproducer.order;

import dev.orderproducer.problem.Problem;
import java.util.Optional;

/**
 * The end of a growing file, which waits for its writer.
 *
 * @param whyStuck present if it has waited so long, or is so long, that it will never be finished
 */
public record UnfinishedRow(long bytes, Optional<Problem> whyStuck) {}
