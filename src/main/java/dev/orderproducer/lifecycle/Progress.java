package dev.orderproducer.lifecycle;

import java.util.function.LongSupplier;

/**
 * How far some long work has come.
 *
 * @param done which any thread may ask
 * @param unit the name of {@code unitSize} of what is counted
 */
public record Progress(
    String activity, long total, LongSupplier done, String unit, long unitSize) {}
